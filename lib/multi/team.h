// Several devices on one job: team.c leads them, and team_report.c tells the user how they do.
#pragma once

#include "app/progress.h"
#include "multi/collector.h"

typedef struct {
    Worker worker;
    DeviceInfo device;
    int trials_left;
    int asked_units; // in its request, however its task was cut since
    int units;       // that it has contributed
    Error failure;
} Member;

typedef struct {
    Command *command;
    ResultCollector collector;
    Member *members;
    DeviceShare *shares;
    int count;
    Report *report;
    ProgressBar bar;
    double sampling_started;
    bool is_stopping;
} Team;

void team_draw_progress(Team *team);

// Adds the report of one task to the team's.
void team_add_report(Team *team, const Report *part);

// Names each device with its share, for the summary, and returns the same for --json.
json_t *team_report_shares(Team *team);
