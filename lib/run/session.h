// A worker's device, its present job and that job's engine. All three stay open from one request to the next.
#pragma once

#include "base/lending.h"
#include "protocol/messages.h"
#include "protocol/request.h"
#include "sink/sink.h"

// Start with the channel set and the rest zero.
typedef struct {
    int channel;      // messages go here, from the calling thread alone
    atomic_bool stop; // any thread may set it
    atomic_int limit; // likewise: see MESSAGE_LIMIT
    Device *device;
    LendingPool pictures; // for a live view

    // The caller sets these two, and keeps them until session_close_job().
    char *const *words;
    const Job *flags; // the job that the words make alone

    // NULL until a request has loaded the job.
    Job *job;
    Source *source;
    Engine *engine;
    GPtrArray *side_files; // the paths that the job's inputs have named
    Band last_band;        // of the latest render, for ACTION_LOOK
} Session;

// Opens the device unless it is open, and loads the job meanwhile. The engine is then ready to build.
// `device_index` is -1 for the job's own choice. After a failure, the job and the source still tell which
// files were read.
bool session_load(Session *session, int device_index, Error *error);

// The next request will load and build again.
void session_close_job(Session *session);

// What can wait until the caller has its answer.
void session_tidy(Session *session);

void session_close(Session *session);
