#include "run/run.h"

#include "base/channel.h"
#include "base/clock.h"

#include <string.h>

#define PROGRESS_SECONDS 0.1

void run_send(Run *run, MessageType type, Span payload) {
    channel_send(run->session->channel, type, payload, NULL, 0);
}

void run_send_text(Run *run, MessageType type, const char *text) {
    if (*text) run_send(run, type, (Span){text, strlen(text)});
}

int run_first_frame(const Run *run) {
    return run->request->end_frame ? run->request->first_frame : run->job->picture.first_frame;
}

int run_end_frame(const Run *run) {
    return run->request->end_frame ? run->request->end_frame : run->job->picture.end_frame;
}

bool run_has_whole_picture(const Run *run) {
    return picture_frame_count(&run->job->picture) == 1 && engine_shape(run->engine).band_count == 1;
}

static bool output_is_stream(const OutputOptions *outputs) {
    Destination destination;
    return outputs->path && destination_of_output(outputs, &destination, &(Error){0}) &&
           destination.is_stream;
}

bool run_catches_up(const Run *run) {
    return run->plan->frames_carry_state && engine_frames_simulated(run->engine) < run->band.frame;
}

void run_announce(Run *run, Stage stage) {
    const Job *job = run->job;
    StageInfo info = {.stage = stage,
                      .timeout_seconds = stage == STAGE_RUNNING ? job->device.timeout_seconds : 0,
                      .keeps_samples = stage >= STAGE_RUNNING && picture_takes_samples(&job->picture) &&
                                       run_has_whole_picture(run)};
    bool is_of_frame = stage == STAGE_RUNNING && run->sinks;
    bool is_still = run->band.frame == 0 && job->picture.timeline_end == 1 &&
                    !(run->request->is_live && run->plan->is_animated);
    info.frame = is_of_frame && !is_still ? run->band.frame : -1;
    info.catches_up = is_of_frame && run_catches_up(run);
    // A signal cannot wait for a picture on its way into a pipe, whose reader may have stalled.
    if (info.keeps_samples && stage == STAGE_WRITING) info.keeps_samples = !output_is_stream(&job->outputs);
    if (run->each.path) g_strlcpy(info.file, run->each.path, sizeof info.file);
    info.files_done = run->each.files_done;
    info.files = run->each.files;
    info.files_failed = run->each.files_failed;
    run_send(run, MESSAGE_STAGE, (Span){&info, sizeof info});
}

void run_show_progress(void *context, double launch_part) {
    Run *run = context;
    double now = clock_seconds();
    if (now - run->progress_sent < PROGRESS_SECONDS) return;
    run->progress_sent = now;
    double band_part = MIN(run->band_part + launch_part * run->sample_share, 1);
    double frame_part = (run->bands_done + band_part) / engine_shape(run->engine).band_count;
    Progress *progress = &run->progress;
    progress->samples_done = picture_takes_samples(&run->job->picture) ? run->band.samples : 0;
    progress->fraction = (progress->frames_done + frame_part) / MAX(progress->frames, 1);
    bool catches_up = run_catches_up(run);
    progress->frames_simulated = catches_up ? engine_frames_simulated(run->engine) : 0;
    progress->frames_to_simulate = catches_up ? run->band.frame : 0;
    const EachFile *each = &run->each;
    Progress of_files = {(each->files_done + progress->fraction) / MAX(each->files, 1), each->files_done,
                         each->files, .counts_files = true};
    run_send(run, MESSAGE_PROGRESS, (Span){each->files ? &of_files : progress, sizeof *progress});
}

void run_pass_on_build(Run *run) {
    Build *build = engine_program(run->engine);
    run_send_text(run, MESSAGE_DIAGNOSTICS, build->diagnostics->str);
    g_string_truncate(build->diagnostics, 0);
    run->report->compiled |= build->has_compiled;
    run->report->build_seconds += build->seconds;
    build->has_compiled = false;
    build->seconds = 0;
}
