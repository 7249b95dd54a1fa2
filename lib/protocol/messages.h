// What a supervisor asks of a worker, and what comes back. Both are the same executable, so structs cross as
// they are.
#pragma once

#include "image/stats.h"
#include "options/devices.h"
#include "options/job.h"
#include "plan/signature.h"

typedef enum {
    // To the worker:
    MESSAGE_REQUEST, // a Request, then the words of the command line, each ending in a zero; the files of
                     // RequestFile
    MESSAGE_STOP,    // end the present job at the next chance; a mean keeps the samples that it has
    MESSAGE_LIMIT,   // an int: an earlier end for the request's own frames or samples
    MESSAGE_LINGER,  // a double: for how many seconds to wait for another caller after this one
    // To the supervisor:
    MESSAGE_HELLO,       // the worker's pid_t, when it is ready for a new caller
    MESSAGE_FILES,       // paths that the job reads or looked for, each ending in a zero; may come twice
    MESSAGE_DIAGNOSTICS, // text: the compiler's errors and warnings, or what --check found
    MESSAGE_DESCRIPTION, // the JSON of --describe
    MESSAGE_DEVICES,     // an array of DeviceInfo
    MESSAGE_STAGE,       // a StageInfo
    MESSAGE_PROGRESS,    // a Progress
    MESSAGE_PICTURE,     // a PictureInfo, and a file of packed pixels
    MESSAGE_STATS,       // a PictureInfo, and a file of SampleStats
    MESSAGE_TRACE,       // text: what TRACE() saw, a line each
    MESSAGE_DONE,        // a Report; always the last for a request
} MessageType;

typedef enum {
    FILE_FOLDER,
    FILE_STDIN,
    FILE_STDOUT,
    FILE_PRINTF,
    FILE_DRIVER_LOG,
    REQUEST_FILE_COUNT
} RequestFile;

typedef enum {
    DELIVER_NOTHING,
    DELIVER_FLOATS,  // each frame, linear and unclamped
    DELIVER_DISPLAY, // each frame as the output's format wants it
} Delivery;

// Zero renders the command line as it stands.
typedef struct {
    bool list_devices;    // and do nothing else
    bool describe;        // send MESSAGE_DESCRIPTION before rendering
    bool describe_only;   // and then stop
    bool write_nothing;   // whatever files the command line names
    Delivery delivery;    // send MESSAGE_PICTURE
    bool deliver_stats;   // send MESSAGE_STATS for each frame, if the job takes samples
    bool progressive;     // deliver the mean so far, now and then
    bool abandon_on_stop; // MESSAGE_STOP neither writes nor delivers the mean so far
    // No file has changed since the last request, so its inputs need not be read again. If this request
    // starts where that one ended, or later, buffers also go on from there, with the new values.
    bool resume;
    bool keep_for_resume;                   // a request that resumes may follow
    int first_frame, end_frame;             // in place of the job's, unless the end is 0
    int first_sample, end_sample;           // likewise
    int max_width, max_height, max_samples; // unless 0; both sides together keep the proportions
    int device_number; // 1 + its index, in place of the job's choice; for the first request
    unsigned umask;
} Request;

typedef enum { STAGE_PREPARING, STAGE_RUNNING, STAGE_WRITING } Stage;

typedef struct {
    Stage stage;
    double timeout_seconds; // for this stage, or 0
    bool keeps_samples;     // MESSAGE_STOP will give the picture so far
} StageInfo;

typedef struct {
    double fraction; // of the whole job
    int frames_done, frames;
    int samples_done;
} Progress;

typedef struct {
    int width, height, channels;
    Scalar type;
    Tone tone;  // the job's
    bool toned; // the pixels went through it already
    int frame;
    double time;
    int samples;    // 0 if the job takes none
    double noise;   // -1 if unknown
    double seconds; // spent on this frame so far
    bool is_final;  // false for a progressive one
} PictureInfo;

typedef struct {
    char name[NAME_BYTES];
    uint64_t launches;
    double seconds;
} StepTime;

typedef struct {
    Error error;   // its status is STATUS_OK if all went well
    bool is_spent; // the worker has gone, and takes no further request
    DeviceInfo device;
    bool is_fallback; // to a CPU, for want of a GPU
    bool has_old_gpu; // or of one that is new enough
    bool compiled;    // the source had to be built
    int width, height;
    int frames, frames_skipped; // rendered; found done already
    int last_frame;             // that was rendered
    int samples, samples_resumed;
    double noise; // -1 if unknown
    Faults nans, infinities, dropped, unwritten;
    bool nans_are_kept; // in floats, and not turned into 0
    bool has_warnings;  // about the picture, besides those faults
    int findings;       // of --check, in the source
    double start_seconds, build_seconds, input_seconds, render_seconds, write_seconds;
    int step_count; // with --profile
    StepTime steps[JOB_MAX_PASSES + 1];
} Report;
