// One run of runcl, as all commands share it. A command returns the exit status, having printed what there is
// to say.
#pragma once

#include "worker/worker.h"

typedef struct {
    const Job *flags;   // the command line alone: the worker adds the pragmas
    char *const *words; // without the program's name
    Streams streams;
    int signals; // a signalfd for SIGINT, SIGTERM and SIGHUP, which are blocked
    int signal;  // the last that command_take_signal() took, or 0
    double started;
    GHashTable *printed; // the diagnostics so far
} Command;

// Checks the outputs, takes over the signals, and keeps standard input, if it is used, so that it can be read
// again.
bool command_open(Command *command, Error *error);

void command_close(Command *command);

// Prints the text of MESSAGE_DIAGNOSTICS, unless an earlier request has brought the same.
void command_print_diagnostics(Command *command, const char *text);

// Whether a signal was waiting.
bool command_take_signal(Command *command);

// Call before this process itself writes to a pipe, whose reader may stall: from now on a signal ends it at
// once. Workers notice that, and clean up after themselves.
void command_exit_on_signal(void);

// WORKER_WARM, unless the command names a descriptor that only a child of this process has.
WorkerKind command_worker_kind(const Command *command);

// For messages other than diagnostics, progress and the report. Returning false ends the request with that
// error.
typedef bool MessageHandler(void *context, const Message *message, Error *error);

// Sends a request and follows it to its end: prints diagnostics, draws the progress bar, and acts on signals.
// `handle` may be NULL. Returns whether report->error is clear.
bool command_follow(Command *command, Worker *worker, Request request, MessageHandler *handle, void *context,
                    Report *report);

// Prints the error, and returns the exit status.
int command_fail(const Command *command, const Error *error);

int command_help(void);
int command_version(void);
int command_list(Command *command);
int command_render(Command *command);
int command_sweep(Command *command);
int command_team(Command *command);
int command_merge(Command *command);
int command_unpack(Command *command);
int command_watch(Command *command);
int command_bench(Command *command);
int command_tune(Command *command);
