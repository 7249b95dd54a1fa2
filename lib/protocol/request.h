// What a supervisor asks of a worker: first a job, and then any number of requests about it.
#pragma once

#include "base/extent.h"
#include "options/override.h"
#include "plan/signature.h"

// The payload of MESSAGE_JOB. `words` is a command line without the program's name.
GByteArray *job_pack(char *const *words);
// For g_strfreev().
GStrv job_unpack(const void *payload);

typedef enum {
    ACTION_RENDER,
    ACTION_PLAN, // build and plan, and stop there
    ACTION_EMIT, // send MESSAGE_CODE, and build nothing; only as a job's first request
    ACTION_LOOK, // deliver what the last render has left, which must have gone well
    ACTION_TIME, // see run/timing.h
    ACTION_LIST_DEVICES,
} Action;

typedef enum {
    DELIVER_NOTHING,
    DELIVER_FLOATS,  // each frame, linear and unclamped
    DELIVER_DISPLAY, // each frame as the output's format wants it
} Delivery;

// How ACTION_TIME launches one step. Zero is as a render does.
typedef struct {
    Extent group;  // in place of its own, unless zero
    bool is_whole; // never in slices
} StepTrial;

// What ACTION_TIME does. A run is the job from its start: its frames, each with its samples.
typedef struct {
    int runs;
    GArray *steps;        // of StepTrial, one for each step; NULL or empty for none
    bool is_first;        // send the warnings that a render would
    bool hashes;          // what the first run leaves
    double limit_seconds; // for a frame, unless it is 0 or --timeout is shorter
} Trial;

// Zero renders the job as it stands.
typedef struct {
    Action action;
    GArray *overrides; // of Override, or NULL for the job's own values
    // Without this, buffers go on from where the last request left them, if this one starts there or later.
    bool restart;

    bool describe;           // send MESSAGE_DESCRIPTION before rendering
    bool write_nothing;      // whatever files the job names
    Delivery delivery;       // send MESSAGE_PICTURE
    bool deliver_png;        // with it, if the device compresses the picture
    bool is_live;            // more pictures will follow, and each frame is timed without those before it
    char buffer[NAME_BYTES]; // delivered in place of the picture, unless it is empty
    bool deliver_stats;      // send MESSAGE_STATS for each frame, if the job takes samples
    bool progressive;        // deliver the mean so far, now and then
    bool abandon_on_stop;    // MESSAGE_STOP neither writes nor delivers the mean so far

    int first_frame, end_frame;             // in place of the job's, unless the end is 0
    int first_sample, end_sample;           // likewise
    int max_width, max_height, max_samples; // unless 0; both sides together keep the proportions
    int device_number; // 1 + its index, in place of the job's choice; for a worker's first request
    Trial trial;
    unsigned umask;
} Request;

// The open files that come with MESSAGE_REQUEST.
typedef enum {
    FILE_FOLDER,
    FILE_STDIN,
    FILE_STDOUT,
    FILE_PRINTF,
    FILE_DRIVER_LOG,
    REQUEST_FILE_COUNT
} RequestFile;

GByteArray *request_pack(const Request *request);
// Its arrays are never NULL, and are for request_clear().
Request request_unpack(const void *payload);
void request_clear(Request *request);
