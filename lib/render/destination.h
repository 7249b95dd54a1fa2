// What an output's name means: its format, and whether it is one file, numbered files or a stream of frames.
#pragma once

#include "codec/codec.h"
#include "job/job.h"
#include "render/readback.h"

typedef struct {
    const char *path;
    const Format *format; // NULL for a video
    const char *video;    // "mp4" and the like, or NULL
    bool is_numbered;     // the file's name holds %d
    bool is_stream;       // a pipe or device, which takes one picture after another
} Destination;

// The job's output, which must not be NULL.
bool destination_of_output(const Job *job, Destination *destination, Error *error);

// A further picture, such as that of --stddev or --diff, whose extension alone gives its format.
bool destination_of_picture(const char *path, Destination *destination, Error *error);

// The path with the frame's number put in, for g_free().
char *destination_path(const Destination *destination, int frame);

bool destination_takes_frames(const Destination *destination);

// What the job's pixels, of this many channels, must be turned into.
Target destination_target(const Destination *destination, const Job *job, int channels);

EncodeOptions encode_options(const Job *job);
Tone job_tone(const Job *job);

// Finds, before any work, what would keep the job's files from being written.
bool destinations_check(const Job *job, Error *error);

// Frames that a pragma asks for shrink to the first if the output is a single picture. Call it once the job
// is loaded.
void destinations_settle_frames(Job *job);

// Removes the temporary files that a killed worker left beside the job's outputs, and in the cache.
void destinations_sweep(const Job *job, pid_t worker);

// Fails if the job would write to this file, which it reads.
bool destinations_spare(const Job *job, const char *input, Error *error);
