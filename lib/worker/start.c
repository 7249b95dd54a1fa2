// worker_start(): the ways in which a worker comes to be.
#include "worker/worker.h"

#include "worker/serve.h"
#include "worker/warm.h"

#include <errno.h>
#include <spawn.h>
#include <stdio.h>
#include <sys/socket.h>
#include <unistd.h>

// Optimised code hides faults, and has instructions that Oclgrind 21.10 lacks. Its tracking of unset values
// crashes where a float3 is widened to four lanes.
#define SIMULATOR_OPTIONS "-cl-opt-disable -fpreserve-vec3-type -Wuninitialized"

static bool spawn(Worker *worker, int channel, WorkerKind kind, Error *error) {
    bool simulated = kind != WORKER_SPAWNED;
    // By this name it is the very same executable, even if its file has been replaced since.
    g_autofree char *self = g_strdup_printf("/proc/%d/exe", (int)getpid());
    char *plain[] = {"runcl", WORKER_ARGUMENT, NULL};
    bool tracks = kind == WORKER_SIMULATED;
    char *options = tracks ? SIMULATOR_OPTIONS : SIMULATOR_OPTIONS " -ftrivial-auto-var-init=pattern";
    char *under_oclgrind[] = {"oclgrind",
                              "--data-races",
                              tracks ? "--uninitialized" : "--data-races",
                              "--max-errors",
                              "50000",
                              "--build-options",
                              options,
                              self,
                              WORKER_ARGUMENT,
                              NULL};
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, channel, WORKER_CHANNEL_FD);
    int problem = posix_spawnp(&worker->pid, simulated ? "oclgrind" : self, &actions, NULL,
                               simulated ? under_oclgrind : plain, environ);
    posix_spawn_file_actions_destroy(&actions);
    if (problem == 0) return true;
    worker->pid = 0;
    if (simulated)
        return fail(error, STATUS_DEVICE,
                    "--check cannot run oclgrind: %s; install it: sudo apt install oclgrind",
                    g_strerror(problem));
    return fail(error, STATUS_DEVICE, "cannot start a worker process: %s; close some programs",
                g_strerror(problem));
}

static bool fork_worker(Worker *worker, int channel, const WarmSlot *slot, Error *error) {
    fflush(NULL);
    worker->pid = fork();
    if (worker->pid < 0) {
        worker->pid = 0;
        return fail(error, STATUS_DEVICE, "cannot start a worker process: %s; close some programs",
                    g_strerror(errno));
    }
    if (worker->pid > 0) return true;
    close(worker->channel);
    if (slot->listener >= 0) warm_detach(slot, channel);
    worker_serve(channel, slot->listener, slot->listener >= 0 ? slot->path : NULL);
}

static bool start_new(Worker *worker, WorkerKind kind, const WarmSlot *slot, Error *error) {
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
        return fail(error, STATUS_DEVICE, "cannot open a channel to a worker: %s; close some programs",
                    g_strerror(errno));
    worker->channel = ends[0];
    worker->is_child = true;
    worker->is_spawned = kind != WORKER_FORKED && kind != WORKER_WARM;
    bool ok =
        worker->is_spawned ? spawn(worker, ends[1], kind, error) : fork_worker(worker, ends[1], slot, error);
    close(ends[1]);
    return ok;
}

bool worker_start(Worker *worker, const Job *flags, char *const *words, WorkerKind kind, Error *error) {
    WarmSlot slot = kind == WORKER_WARM ? warm_claim(flags) : WARM_SLOT_NONE;
    *worker = (Worker){.flags = flags,
                       .words = words,
                       .pid = slot.pid,
                       .channel = slot.channel,
                       .lock = slot.lock,
                       .driver_log = -1};
    bool ok = slot.channel >= 0 || start_new(worker, kind, &slot, error);
    double seconds = flags->device.keep_warm_seconds;
    worker->stays = (slot.channel >= 0 || slot.listener >= 0) && seconds != 0;
    if (ok && slot.lock >= 0 && seconds >= 0)
        channel_send(worker->channel, MESSAGE_LINGER, (Span){&seconds, sizeof seconds}, NULL, 0);
    if (slot.listener >= 0) close(slot.listener);
    return ok;
}
