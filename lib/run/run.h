// One request while it is carried out: what the files of this folder share.
#pragma once

#include "run/session.h"
#include "sink/picture_queue.h"
#include "sink/sink.h"

// What --each adds to the run of one of its files. Otherwise all is zero.
typedef struct {
    const char *path;
    const GivenPicture *picture;
    PictureQueue *queue;
    int files_done, files, files_failed;
} EachFile;

// The best that a hunt has found in the frames so far.
typedef struct {
    bool is_found;
    int frame;
    Finding finding;
} Quarry;

typedef struct {
    Session *session;
    const Request *request;
    int stdout_fd;
    Report *report;

    // These are the session's.
    const Job *job;
    Engine *engine; // NULL unless it is built
    const Plan *plan;

    EachFile each;
    Quarry quarry;
    Moment first_traced;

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

// Sends the compiler's words, and reports its time, since this was last called.
void run_pass_on_build(Run *run);

// An Observer's on_progress, with the run as its context.
void run_show_progress(void *context, double launch_part);

// The frames that the request asks for. The end is not rendered.
int run_first_frame(const Run *run);
int run_end_frame(const Run *run);

// Whether the samples so far make the whole of the job's picture, so that a stop need not waste them.
bool run_has_whole_picture(const Run *run);

// Whether a simulation has yet to reach the band's frame.
bool run_catches_up(const Run *run);

// Whether the request writes the job's main output.
static inline bool run_writes_output(const Run *run) {
    return run->job->outputs.path && !run->request->write_nothing;
}
