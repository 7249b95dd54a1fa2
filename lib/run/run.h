// One request while it is carried out: what the files of this folder share.
#pragma once

#include "run/session.h"
#include "sink/sink.h"

typedef struct {
    Session *session;
    const Request *request;
    int stdout_fd;
    Report *report;

    // These are the session's.
    const Job *job;
    Engine *engine; // NULL unless it is built
    const Plan *plan;

    GPtrArray *sinks; // in the order in which they take a band
    Band band;        // the one in hand
    double frame_started;

    Progress progress;
    int bands_done;                 // of the present frame
    double band_part, sample_share; // of the present band: what is done, and what one sample adds
    double progress_sent;
} Run;

void run_send(Run *run, MessageType type, Span payload);
void run_send_text(Run *run, MessageType type, const char *text);
void run_announce(Run *run, Stage stage);

// An Observer's on_progress, with the run as its context.
void run_show_progress(void *context, double launch_part);

// The frames that the request asks for. The end is not rendered.
int run_first_frame(const Run *run);
int run_end_frame(const Run *run);

// Whether the samples so far make the whole of the job's picture, so that a stop need not waste them.
bool run_has_whole_picture(const Run *run);

// Whether the request writes the job's main output.
static inline bool run_writes_output(const Run *run) {
    return run->job->outputs.path && !run->request->write_nothing;
}
