// All the files that a job writes, seen together: whether they can be written, and whether they would harm
// each other or an input.
#pragma once

#include "options/job.h"
#include "sink/destination.h"

// Whether the buffer is saved as numbers, and not as a picture.
bool save_is_array(const BufferFile *save);

// Of the picture's outputs and the files of --save.
typedef struct {
    int count;
    bool has_video, has_numbered, takes_frames; // any of them
    bool all_are_numbered;
} DestinationSummary;

DestinationSummary destinations_summarize(const Job *job);

bool destinations_use_stdout(const Job *job);

// The path of each file for this frame, for g_strfreev().
GStrv destinations_paths(const Job *job, int frame);

// Finds, before any work, what would keep the job's files from being written.
bool destinations_check(const Job *job, Error *error);

// The part of that which depends on the frames, which a pragma or a video may have changed since.
bool destinations_check_frames(const Job *job, Error *error);

// Whether --shard and --checkpoint suit the job, once its frames are settled.
bool destinations_check_sharing(const Job *job, Error *error);

// Whether their formats can hold a picture of this size.
bool destinations_check_size(const Job *job, int width, int height, Error *error);

// Fails if the job would write to this file, which it reads. "-" is standard input.
bool refuse_overwriting_input(const Job *job, const char *input, Error *error);

// Removes the temporary files that a killed worker left beside the job's outputs, and in the cache. With a
// worker of 0, those that any process which has ended left beside the outputs.
void destinations_remove_leftovers(const Job *job, pid_t worker);
