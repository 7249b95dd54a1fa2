// The live loop without its views: decides what the worker renders next as files, values and time change.
#pragma once

#include "app/command.h"
#include "live/input_queue.h"
#include "live/playhead.h"
#include "live/preview.h"
#include "live/watcher.h"
#include "protocol/messages.h"

typedef enum {
    TASK_NONE,
    TASK_DESCRIBE, // the job without the viewer's values
    TASK_VIEW,     // one frame for the views; it writes the output too if that is the same picture
    TASK_LOOK,     // another buffer of the frame that has been rendered
    TASK_WRITE,    // the command line as it stands
} Task;

typedef enum {
    EVENT_NONE,
    EVENT_STATE, // something else that a view shows has changed
    EVENT_DIAGNOSTICS,
    EVENT_DESCRIPTION, // the first since a save
    EVENT_PROGRESS,
    EVENT_TICK, // a second has passed, and the same request is still in hand
    EVENT_PICTURE,
    EVENT_REPORT, // a save has led to its result, or something has failed
    EVENT_FATAL,  // no edit can cure Loop.report's error
} Event;

// How far the files that were last saved have come.
typedef enum {
    LOOP_BUILDING,     // they have no description yet
    LOOP_BUILD_FAILED, // nor will they get one; only a save helps
    LOOP_FIRST_RENDER, // they are described, and their result is not reported yet
    LOOP_READY,
    LOOP_RENDER_FAILED, // another value or frame may help
} LoopState;

// What the next requests must do.
typedef struct {
    bool picture, output;
    bool look;       // at another buffer
    bool next_frame; // of a simulation that is paused
    bool restart;    // from empty buffers
} Needs;

// The request in hand, or the last.
typedef struct {
    Request request;      // without its overrides
    double running_since; // or 0
    double silent_since; // when it was sent or last brought something: a picture, or progress with the output
    double next_tick;
    bool has_delivered;
} SentRequest;

// What the last TASK_VIEW asked for.
typedef struct {
    Tuning tuning;
    int frame;
    bool is_on_device; // it went well, and the worker has done nothing else since
    bool has_input;    // the mouse or keys have had a part in the state, which a replay would lose
    bool is_exact;     // false if values changed on the way while buffers carried on
} ViewedMoment;

typedef struct {
    Command *command;
    Streams streams;
    bool has_view, has_audience; // an animation plays only for an audience

    // For views to read.
    LoopState state;
    Task task;
    SentRequest sent;
    Description *description; // NULL until the first
    Tuning tuning;
    Playhead playhead;
    Preview *preview;            // the last good picture, or NULL
    char *faults;                // warnings about its pixels, or NULL
    char *trace;                 // what TRACE() saw for it, or NULL
    char *diagnostics;           // since the last save; NULL if there are none
    const char *new_diagnostics; // the end of those, which the last EVENT_DIAGNOSTICS added
    Progress progress;
    Report report;

    Watcher *watcher;
    Worker worker;
    int saves;
    int builds;        // by this worker
    bool has_compiled; // since the last save, which may take several requests
    double build_seconds;
    char *untold_warnings; // about the description, for the next event
    Needs needs;
    ViewedMoment viewed;
    InputQueue inputs;
    LendingPool pictures;
} Loop;

// Whether the report's error still stands.
static inline bool loop_has_failed(const Loop *loop) {
    return loop->state == LOOP_BUILD_FAILED || loop->state == LOOP_RENDER_FAILED;
}

// Whether the last save has not been reported yet.
static inline bool loop_owes_report(const Loop *loop) {
    return loop->state == LOOP_BUILDING || loop->state == LOOP_FIRST_RENDER;
}

// Whether frames follow each other by themselves.
static inline bool loop_is_playing(const Loop *loop) {
    return loop->playhead.is_playing && loop->has_view && loop->has_audience && !loop_has_failed(loop);
}

// The caller sets the first group of fields, and zeroes the rest.
bool loop_open(Loop *loop, Error *error);
void loop_close(Loop *loop);

// Does what can be done without waiting, up to the next event.
Event loop_next(Loop *loop);

// For poll(), beside the worker's channel and the watcher.
int loop_wait_ms(const Loop *loop);
