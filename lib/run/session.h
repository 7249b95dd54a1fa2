// Carries out requests on one device, which stays open between them.
#pragma once

#include "engine/renderer.h"
#include "protocol/messages.h"

// Start with the channel set and the rest zero.
typedef struct {
    int channel;      // messages go here, from the calling thread alone
    atomic_bool stop; // any thread may set it
    atomic_int limit; // likewise: see MESSAGE_LIMIT
    Device *device;
    Remains remains;
    Job *job; // with `source`: of a job for several devices, from one task to the next
    Source *source;
} Session;

// `flags` is the job that the words make alone. Standard output is for the kernel's printf; a picture that
// the user wants there goes to `stdout_fd`. Sends all messages but MESSAGE_DONE.
void session_serve(Session *session, const Request *request, const Job *flags, char *const *words,
                   int stdout_fd, Report *report);

// What can wait until the caller has its answer.
void session_tidy(Session *session);

void session_close(Session *session);
