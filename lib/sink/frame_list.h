// Which numbered frames a job has finished, so that it skips them when it is run again. docs/stored-files.md
// describes the file; every version stays readable.
#pragma once

#include "base/hash.h"
#include "options/job.h"
#include "sink/destination.h"

typedef struct FrameList FrameList;

// In the job's --checkpoint or, for a shard without one, in a hidden file beside the frames. `identity`
// stands for all that decides the frames' bytes. A checkpoint of another identity is refused; a hidden file's
// lines are ignored.
FrameList *frame_list_open(const Job *job, const Destination *destination, Hash identity, Error *error);

// Accepts NULL.
void frame_list_free(FrameList *frame_list);

// Whether the frame's file, and that of --stddev, are still the ones that were written. Under --strict, the
// frame must also have passed that.
bool frame_list_has(const FrameList *frame_list, int frame);

// On any thread. Accepts NULL.
bool frame_list_add(const FrameList *frame_list, int frame, Error *error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(FrameList, frame_list_free)
