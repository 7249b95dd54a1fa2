// The progress bar on standard error. It draws nothing unless that is a terminal, and nothing with -q.
#pragma once

#include "options/job.h"
#include "protocol/messages.h"

typedef struct {
    bool is_wanted, is_drawn;
    double first_seen; // the rate is measured from the first news on, which leaves out the start-up
    Progress first;
} ProgressBar;

ProgressBar progress_bar(const Job *flags);
void progress_draw(ProgressBar *bar, const Progress *progress);
void progress_erase(ProgressBar *bar);
