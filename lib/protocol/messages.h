// What a supervisor and its worker say to each other. Both are the same executable, so structs cross as they
// are.
#pragma once

#include "image/stats.h"
#include "options/devices.h"
#include "options/limits.h"
#include "plan/signature.h"

typedef enum {
    // To the worker:
    MESSAGE_JOB,     // see job_pack(); the next request reads its files afresh
    MESSAGE_REQUEST, // see request_pack(); with the files of RequestFile
    MESSAGE_STOP,    // end the present request at the next chance; a mean keeps the samples that it has
    MESSAGE_LIMIT,   // an int: an earlier end for the request's own frames or samples
    MESSAGE_LINGER,  // a double: for how many seconds to wait for another caller after this one
    // To the supervisor:
    MESSAGE_HELLO,       // the worker's pid_t, when it is ready for a new caller
    MESSAGE_FILES,       // paths that the job reads or looked for, each ending in a zero; may come twice
    MESSAGE_DIAGNOSTICS, // text: the compiler's log, runcl's warnings and notes, or what --check found
    MESSAGE_DESCRIPTION, // see description_pack()
    MESSAGE_DEVICES,     // an array of DeviceInfo
    MESSAGE_STAGE,       // a StageInfo
    MESSAGE_PROGRESS,    // a Progress
    MESSAGE_PICTURE,     // a PictureInfo, a file of packed pixels, and perhaps one with a PNG
    MESSAGE_STATS,       // a PictureInfo, and a file of SampleStats
    MESSAGE_TRACE,   // text: a line for each value that TRACE() saw, and one such as "sample 3: 1 0 0" after
                     // each sample
    MESSAGE_FINDING, // a FindingInfo
    MESSAGE_CODE,    // text: the OpenCL C that would be built
    MESSAGE_COMPARISON, // see protocol/comparison.h
    MESSAGE_TIMES,      // see protocol/times.h
    MESSAGE_DONE,       // a Report; always the last for a request
} MessageType;

typedef enum { STAGE_PREPARING, STAGE_READING_MESH, STAGE_RUNNING, STAGE_WRITING } Stage;

typedef struct {
    Stage stage;
    double timeout_seconds; // for this stage, or 0
    bool keeps_samples;     // MESSAGE_STOP will give the picture so far
    int frame;              // that is running; -1 for a still
    bool catches_up;        // earlier frames are simulated first

    // Under --each, so that the supervisor can tell where a worker has ended.
    char file[256];
    int files_done, files, files_failed;
} StageInfo;

typedef struct {
    double fraction; // of the request
    int frames_done, frames;
    int samples_done;
    bool counts_files;                        // of --each, in place of frames
    int frames_simulated, frames_to_simulate; // while a simulation catches up with its frame; otherwise 0
} Progress;

typedef struct {
    int width, height, channels;
    Scalar type;
    Tone tone; // the job's; pixels other than floats went through it already

    int frame;
    double time;
    int samples;       // 0 if the job takes none
    double noise;      // -1 if unknown
    double seconds;    // spent on this frame so far
    bool is_processed; // by --denoise or by passes after the mean, so its noise is not known
    bool is_final;     // false for a progressive one
    size_t png_bytes;  // 0 if no PNG comes with it
    Faults nans, dropped;

    // A buffer comes as floats, with four components to a pixel unless it has one number.
    int numbers;                       // that count in each pixel; 0 for the picture itself
    int picture_width, picture_height; // which may differ from a buffer's
} PictureInfo;

// The sample that --probe nan or --probe brightest has found.
typedef struct {
    bool is_found;
    int x, y, frame, sample;
    int channels;
    float value[4];
} FindingInfo;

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
    bool has_old_gpu; // there is a GPU, but it is too old
    bool compiled;    // the source had to be built
    int width, height;
    bool has_no_picture;        // the job ends in buffers
    int frames, frames_skipped; // rendered; found done already
    int files, files_failed;    // of --each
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

// Adds the times, faults and warnings of one render to those of a command that makes several.
void report_add(Report *total, const Report *part);
