// Several devices on one job: team.c leads them, and team_report.c tells the user how they do.
#pragma once

#include "app/harvest.h"
#include "app/progress.h"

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
    Harvest harvest;
    Member *members;
    Hand *hands;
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
json_t *team_credit(Team *team);
