// One request while it is carried out: what the files of this folder that take part share.
#pragma once

#include "base/channel.h"
#include "engine/accumulator.h"
#include "engine/readback.h"
#include "run/session.h"

// The search for pixels that are no finite numbers, under --strict and --expect.
typedef struct {
    Readback *readback; // NULL until a canvas of floats is searched
    Faults nans, infinities;
} Scan;

typedef struct {
    Session *session;
    const Request *request;
    int stdout_fd;
    Report *report;

    Job *job;
    Source *source;
    Build build;
    Plan *plan;
    Renderer *renderer;
    Accumulator *accumulator; // NULL if the renderer needs none
    Readback *delivery;
    Scan scan;

    int frame;
    double frame_started;
    int samples;      // in the present frame so far
    double noise;     // of those, or -1
    bool was_stopped; // with samples worth keeping

    Progress progress;
    double frame_part, sample_share; // of the present frame: what is done, and what one sample adds
    double progress_sent;
} Run;

void run_send(Run *run, MessageType type, Span payload);
void run_send_text(Run *run, MessageType type, const char *text);
void run_announce(Run *run, Stage stage);

// A Pacer's on_progress, with the run as its context.
void run_show_progress(void *context, double launch_part);

// The picture of the present frame, or band: the output itself, or the mean so far.
bool run_canvas(Run *run, Canvas *canvas, Error *error);

// Send the present frame as the request asks.
bool run_deliver_picture(Run *run, bool is_final, Error *error);
bool run_deliver_stats(Run *run, Error *error);

// What a checkpoint of the present frame, or a list of finished frames, must match.
json_t *run_identity(const Run *run, int frame);

// Renders the present frame, or band, with all its samples.
bool run_sample_frame(Run *run, Error *error);

// Renders and writes all frames.
bool run_frames(Run *run, Error *error);
