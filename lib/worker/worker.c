#include "worker/worker.h"

#include "base/clock.h"
#include "base/pages.h"
#include "protocol/packing.h"
#include "sink/destinations.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#define LOG_TAIL_BYTES 1000

static bool send_job(Worker *worker) {
    g_autoptr(GByteArray) payload = job_pack(worker->words);
    worker->has_job = true;
    return channel_send(worker->channel, MESSAGE_JOB, span_of_payload(payload), NULL, 0);
}

void worker_request(Worker *worker, Request request, Streams streams) {
    request.umask = umask(0);
    umask(request.umask);
    g_autoptr(GByteArray) payload = request_pack(&request);
    if (worker->driver_log >= 0) close(worker->driver_log);
    worker->driver_log = memfd_create("driver log", MFD_CLOEXEC);
    int fds[REQUEST_FILE_COUNT] = {[FILE_FOLDER] = open(".", O_PATH | O_CLOEXEC),
                                   [FILE_STDIN] = streams.input,
                                   [FILE_STDOUT] = streams.output,
                                   [FILE_PRINTF] = streams.kernel_printf,
                                   [FILE_DRIVER_LOG] = worker->driver_log};
    bool is_sent =
        (worker->has_job || send_job(worker)) &&
        channel_send(worker->channel, MESSAGE_REQUEST, span_of_payload(payload), fds, REQUEST_FILE_COUNT);
    // The closed channel then tells worker_next().
    if (!is_sent) shutdown(worker->channel, SHUT_RDWR);
    close(fds[FILE_FOLDER]);
    worker->is_busy = true;
    worker->is_stopping = worker->is_slow_to_end = false;
    worker->stage = (StageInfo){0};
    worker->deadline = 0;
}

void worker_stop(Worker *worker, double patience_seconds) {
    if (!worker->is_busy || worker->is_stopping) return;
    channel_send(worker->channel, MESSAGE_STOP, (Span){0}, NULL, 0);
    worker->is_stopping = true;
    if (worker->stage.stage == STAGE_RUNNING) worker->deadline = clock_seconds() + patience_seconds;
}

int worker_wait_ms(const Worker *worker) {
    return worker->is_busy && worker->deadline > 0
               ? (int)(MAX(worker->deadline - clock_seconds(), 0) * 1e3) + 1
               : -1;
}

// Waits until the worker has gone, and cleans up. Returns its wait status, or 0 if it was not our child.
static int reap(Worker *worker, bool by_force) {
    if (by_force) kill(worker->pid, SIGKILL);
    int status = 0;
    // Taking down a GPU's context is a fifth of a short run, and nothing of the user's waits on it.
    // A supervisor that spawns lives on, though, and must reap its workers.
    if (worker->is_child && (worker->is_spawned || !worker->is_slow_to_end))
        TEMP_FAILURE_RETRY(waitpid(worker->pid, &status, 0));
    else
        for (Message message; channel_receive(worker->channel, &message);) message_clear(&message);
    if (worker->is_busy) destinations_remove_leftovers(worker->flags, worker->pid);
    worker->pid = 0;
    worker->is_busy = false;
    return status;
}

static void explain_death(const Worker *worker, int status, Error *error) {
    const char *source = worker->flags->picture.source ? worker->flags->picture.source : "--list";
    char tail[LOG_TAIL_BYTES + 1] = {0};
    off_t bytes = lseek(worker->driver_log, 0, SEEK_END);
    if (pread(worker->driver_log, tail, LOG_TAIL_BYTES, MAX(bytes - LOG_TAIL_BYTES, 0)) > 0) g_strstrip(tail);
    if (WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL)
        error_set(error, STATUS_DEVICE,
                  "%s: the render was killed, perhaps for lack of memory; use a smaller picture or --bands",
                  source);
    else if (worker->stage.stage == STAGE_READING_MESH)
        error_set(error, STATUS_USAGE,
                  "%s: Assimp crashed on the mesh, which is most likely damaged; copy or export it again",
                  source);
    else if (worker->stage.stage == STAGE_PREPARING)
        error_set(
            error, STATUS_DEVICE,
            "%s: the OpenCL driver crashed before any kernel ran; check it with clinfo, add --no-cache, "
            "or choose another device with -d",
            source);
    else if (strstr(tail,
                    "doesn't fit to the local memory")) // PoCL 5 does not tell a kernel's need beforehand
        error_set(
            error, STATUS_DEVICE,
            "%s: a kernel declares more local memory than the device has; make its local arrays smaller",
            source);
    else if (worker->flags->command.check)
        error_set(error, STATUS_DEVICE,
                  "%s: Oclgrind crashed on this kernel; look at single pixels with --probe instead", source);
    else
        error_set(error, STATUS_DEVICE,
                  "%s: the kernel crashed, most likely by reading or writing outside its memory; "
                  "run it with --check to find the line. If it has very large private arrays, they may have "
                  "overflowed a CPU's stack: try --local 1",
                  source);
    if (*tail) error_append(error, "\nthe driver's last words: %s", tail);
}

static void name_frame(const StageInfo *stage, Error *error) {
    bool is_of_kernel = error->status == STATUS_DEVICE || error->status == STATUS_TIMEOUT;
    if (is_of_kernel && stage->stage == STAGE_RUNNING && stage->frame >= 0)
        error_prefix(error, stage->catches_up ? "on the way to frame %d" : "frame %d", stage->frame);
}

static bool report_end(Worker *worker, bool is_late, Message *message) {
    Report *report = g_new(Report, 1);
    *report = (Report){.is_spent = true, .noise = -1};
    *message = (Message){.type = MESSAGE_DONE, .data = report, .bytes = sizeof *report};
    int status = reap(worker, is_late);
    if (!is_late)
        explain_death(worker, status, &report->error);
    else if (worker->is_stopping)
        error_set(&report->error, STATUS_INTERRUPTED, "interrupted");
    else
        error_set(
            &report->error, STATUS_TIMEOUT,
            "%s: timed out: the kernel still runs after %g s; look for an endless loop, or raise --timeout",
            worker->flags->picture.source, worker->stage.timeout_seconds);
    name_frame(&worker->stage, &report->error);
    return true;
}

// A stop that came during the build has its first chance at the first launch.
static void enter_stage(Worker *worker, const StageInfo *info) {
    const double patience_seconds = 1;
    worker->stage = *info;
    double seconds =
        worker->is_stopping && info->stage == STAGE_RUNNING ? patience_seconds : info->timeout_seconds;
    worker->deadline = seconds > 0 ? clock_seconds() + seconds : 0;
}

bool worker_next(Worker *worker, Message *message) {
    *message = (Message){0};
    if (!worker->pid) return false;
    if (poll(&(struct pollfd){worker->channel, POLLIN, 0}, 1, 0) <= 0)
        return worker->is_busy && worker->deadline > 0 && clock_seconds() >= worker->deadline &&
               report_end(worker, true, message);
    if (!channel_receive(worker->channel, message)) return report_end(worker, false, message);
    if (message->type == MESSAGE_STAGE) enter_stage(worker, message->data);
    if (message->type != MESSAGE_DONE) return true;
    Report *report = message->data;
    name_frame(&worker->stage, &report->error);
    worker->is_slow_to_end = report->error.status == STATUS_OK && report->device.kind == DEVICE_GPU;
    if (report->is_spent) reap(worker, false);
    worker->is_busy = false;
    return true;
}

static bool must_end(const Worker *worker) {
    return worker->pid && (worker->is_busy || !worker->stays);
}

void worker_dismiss(Worker *worker) {
    if (!must_end(worker)) return;
    if (worker->is_busy) kill(worker->pid, SIGKILL);
    shutdown(worker->channel, SHUT_WR);
}

void worker_close(Worker *worker) {
    if (!worker->flags) return;
    worker_dismiss(worker);
    if (must_end(worker)) reap(worker, false);
    int fds[] = {worker->channel, worker->driver_log, worker->lock};
    for (size_t i = 0; i < G_N_ELEMENTS(fds); i++)
        if (fds[i] >= 0) close(fds[i]);
    *worker = (Worker){0};
}

bool message_picture(const Message *message, Image *image, Error *error) {
    const PictureInfo *info = message->data;
    *image = image_view(NULL, info->width, info->height, info->type, info->channels);
    image->storage = pages_map(message->fds[0], (size_t)image->row_bytes * (size_t)image->height, error);
    if (image->storage) image->top_row = pages_data(image->storage);
    return image->storage != NULL;
}

bool message_stats(const Message *message, SampleStats *stats, Error *error) {
    const PictureInfo *info = message->data;
    *stats = (SampleStats){info->width, info->height, info->channels,
                           pages_map(message->fds[0], stats_bytes(info->width, info->height), error)};
    return stats->data != NULL;
}
