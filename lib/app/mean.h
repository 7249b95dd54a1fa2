#pragma once

#include "image/stats.h"
#include "options/job.h"
#include "protocol/messages.h"
#include "sink/destination.h"

// Writes the job's output, and its --stddev, from stats that were gathered from several renders, and puts
// their size and noise in the report. `options` has the tone curve.
bool mean_write(const Job *job, const SampleStats *stats, EncodeOptions options, int stdout_fd,
                Report *report);
