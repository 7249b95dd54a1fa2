#include "run/run.h"

#include "base/clock.h"
#include "base/pages.h"
#include "plan/identity.h"
#include "sink/destination.h"

#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#define PROGRESS_SECONDS 0.1

void run_send(Run *run, MessageType type, Span payload) {
    channel_send(run->session->channel, type, payload, NULL, 0);
}

void run_send_text(Run *run, MessageType type, const char *text) {
    if (*text) run_send(run, type, (Span){text, strlen(text)});
}

// A signal cannot wait for a picture on its way into a pipe, whose reader may have stalled.
static bool keeps_samples(const Job *job, Stage stage) {
    Destination destination;
    return picture_takes_samples(&job->picture) && picture_frame_count(&job->picture) == 1 &&
           !job->picture.bands &&
           !(stage == STAGE_WRITING && job->outputs.path &&
             destination_of_output(job, &destination, &(Error){0}) && destination.is_stream);
}

void run_announce(Run *run, Stage stage) {
    StageInfo news = {stage, stage == STAGE_RUNNING ? run->job->device.timeout_seconds : 0,
                      keeps_samples(run->job, stage)};
    run_send(run, MESSAGE_STAGE, (Span){&news, sizeof news});
}

void run_show_progress(void *context, double launch_part) {
    Run *run = context;
    double now = clock_seconds();
    if (now - run->progress_sent < PROGRESS_SECONDS) return;
    run->progress_sent = now;
    Progress *progress = &run->progress;
    progress->samples_done = picture_takes_samples(&run->job->picture) ? run->samples : 0;
    progress->fraction = (progress->frames_done + MIN(run->frame_part + launch_part * run->sample_share, 1)) /
                         MAX(progress->frames, 1);
    run_send(run, MESSAGE_PROGRESS, (Span){progress, sizeof *progress});
}

bool run_canvas(Run *run, Canvas *canvas, Error *error) {
    return run->accumulator ? accumulator_canvas(run->accumulator, canvas, error)
                            : renderer_canvas(run->renderer, canvas, error);
}

static PictureInfo news_of(const Run *run, Target target, bool is_final) {
    return (PictureInfo){.width = run->renderer->width,
                         .height = run->renderer->height,
                         .channels = target.channels,
                         .type = target.type,
                         .tone = target.tone,
                         .toned = target.type != SCALAR_F32,
                         .frame = run->frame,
                         .time = run->job->picture.start_time + run->frame / run->job->picture.fps,
                         .samples = picture_takes_samples(&run->job->picture) ? run->samples : 0,
                         .noise = run->noise,
                         .seconds = clock_seconds() - run->frame_started,
                         .is_final = is_final};
}

static bool send_with_file(Run *run, MessageType type, PictureInfo news, int fd, bool is_filled) {
    // Each waiting message holds a whole picture, so only a few may wait for a slow supervisor.
    setsockopt(run->session->channel, SOL_SOCKET, SO_SNDBUF, &(int){1}, sizeof(int));
    if (is_filled) channel_send(run->session->channel, type, (Span){&news, sizeof news}, &fd, 1);
    if (fd >= 0) close(fd);
    return is_filled;
}

static Target float_target(const Run *run) {
    return (Target){SCALAR_F32, run->renderer->pixels.channels, job_tone(run->job)};
}

bool run_deliver_picture(Run *run, bool is_final, Error *error) {
    Target target = float_target(run);
    Destination destination;
    if (run->request->delivery == DELIVER_DISPLAY) {
        if (!destination_of_output(run->job, &destination, error)) return false;
        target = destination_target(&destination, run->job, target.channels);
    }
    if (!run->delivery) run->delivery = readback_new(run->session->device, target, true);
    Canvas canvas;
    Rows rows;
    if (!run_canvas(run, &canvas, error) ||
        !readback_start(run->delivery, &canvas, 0, canvas.height, error) ||
        !readback_finish(run->delivery, &rows, error))
        return false;
    PictureInfo news = news_of(run, target, is_final);
    Image shared = image_view(NULL, news.width, news.height, news.type, news.channels);
    int fd = -1;
    g_autoptr(GBytes) pages = pages_new_shared((size_t)shared.row_bytes * (size_t)shared.height, &fd, error);
    if (pages) {
        shared.top_row = pages_data(pages);
        image_convert(&rows.image, &shared, rows.toned ? NULL : &target.tone, 0,
                      rows.toned ? NULL : &rows.nans);
        if (news.toned) faults_add(&run->report->nans, rows.nans, 0);
    }
    return send_with_file(run, MESSAGE_PICTURE, news, fd, pages != NULL) &&
           readback_release(run->delivery, error);
}

bool run_deliver_stats(Run *run, Error *error) {
    PictureInfo news = news_of(run, float_target(run), true);
    int fd = -1;
    g_auto(SampleStats) stats = {news.width, news.height, news.channels,
                                 pages_new_shared(stats_bytes(news.width, news.height), &fd, error)};
    bool is_filled = stats.data && accumulator_read(run->accumulator, &stats, error);
    return send_with_file(run, MESSAGE_STATS, news, fd, is_filled);
}

json_t *run_identity(const Run *run, int frame) {
    g_autofree InputOrigin *inputs = renderer_input_origins(run->renderer);
    return identity_new(run->plan, run->source, inputs,
                        (Outcome){run->renderer->width, run->renderer->height, frame, 0});
}
