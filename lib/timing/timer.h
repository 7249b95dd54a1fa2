// The supervisor's means of timing one source: a worker of its own, which is replaced if a trial ends it.
#pragma once

#include "app/command.h"
#include "base/json.h"
#include "protocol/times.h"

// Start with the first three fields set, and the others zero.
typedef struct {
    Command *command;
    const Job *flags;
    char *const *words;

    Worker worker;
    Times *job;         // from the first run, hashed: the steps with their present work-groups
    Image picture;      // of that run, if it was asked for
    Report *report;     // of that run
    GArray *steps;      // of StepTrial, with no groups
    double run_seconds; // how long a warm run takes, with the host's part
} Timer;

// Refuses by name the options that make no sense beside --bench or --tune.
bool timer_check_flags(const Command *command, Error *error);

// Starts the worker, and runs the job once.
bool timer_open(Timer *timer, bool wants_picture, Error *error);

// Runs the job until the driver has compiled all and the device has raised its clock.
bool timer_warm_up(Timer *timer, Error *error);

// `groups` has one for each step, zero for the present one; or is NULL. The trial's steps are filled in.
Times *timer_try(Timer *timer, Trial trial, const Extent *groups, Error *error);

// The next trial gets a new process.
void timer_replace_worker(Timer *timer);

// How many runs make a turn that is long enough to be worth a request.
int timer_runs_in_turn(const Timer *timer);

// Prints the device or the error, and the object of --json with the members of `extra`.
// Returns the exit status.
int timer_finish(const Timer *timer, const Error *error, json_t *extra);

void timer_clear(Timer *timer);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Timer, timer_clear)
