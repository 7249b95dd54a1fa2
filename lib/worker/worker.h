// The supervisor's hold on one worker. A crash, a timeout or a stop that goes unheeded all end the worker,
// clean up after it, and arrive as an ordinary MESSAGE_DONE whose report says is_spent.
#pragma once

#include "base/channel.h"
#include "options/job.h"
#include "protocol/messages.h"
#include "protocol/request.h"

#include <sys/types.h>

typedef enum {
    WORKER_FORKED,            // the quickest, but only from a process with one thread
    WORKER_SPAWNED,           // from any process
    WORKER_SIMULATED,         // under Oclgrind
    WORKER_SIMULATED_LIGHTLY, // likewise, without its tracking of unset values
    WORKER_WARM, // one that an earlier run left, else a forked one, which stays if --keep-warm says so
} WorkerKind;

// The caller's streams, as the worker should see them.
typedef struct {
    int input, output, kernel_printf;
} Streams;

typedef struct {
    const Job *flags;
    char *const *words;
    bool has_job; // it was sent the words, and no file has changed since
    pid_t pid;    // 0 once it has gone
    int channel;  // poll this for reading
    bool is_child, is_spawned, stays;
    int lock; // held while a warm worker is ours, or -1
    int driver_log;
    bool is_busy, is_stopping;
    bool is_slow_to_end; // its last job went well, on a GPU
    StageInfo stage;
    double deadline; // on clock_seconds(), or 0
} Worker;

// Signals that end a command must be blocked already: the worker inherits that, and leaves them to its
// supervisor. `flags` is the job that the words make alone; both outlive the worker.
bool worker_start(Worker *worker, const Job *flags, char *const *words, WorkerKind kind, Error *error);

// One at a time: the next may follow MESSAGE_DONE.
void worker_request(Worker *worker, Request request, Streams streams);

// A file has changed, so the next request must read all of them again, and build.
static inline void worker_reload(Worker *worker) {
    worker->has_job = false;
}

// Asks for the request to end, and ends the worker if a kernel is still running after `patience_seconds`.
void worker_stop(Worker *worker, double patience_seconds);

// For poll(): how long until worker_next() has something to say although the channel is quiet, or -1.
int worker_wait_ms(const Worker *worker);

// Returns false at once if there is no message yet.
bool worker_next(Worker *worker, Message *message);

// Starts what worker_close() does without waiting for it, so that several workers can end side by side.
void worker_dismiss(Worker *worker);

// Ends the worker, at once if it is busy, or leaves it warm. Accepts one that is zeroed or has gone.
void worker_close(Worker *worker);

// What MESSAGE_PICTURE and MESSAGE_STATS hold. The results outlive the message.
bool message_picture(const Message *message, Image *image, Error *error);
bool message_stats(const Message *message, SampleStats *stats, Error *error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Worker, worker_close)
