// Which numbered frames a job has finished, so that it skips them when it is run again. docs/stored-files.md
// describes the file; every version stays readable.
#pragma once

#include "base/hash.h"
#include "render/destination.h"

typedef struct Journal Journal;

// In the job's --checkpoint or, for a shard without one, in a hidden file beside the frames. `identity`
// stands for all that decides the frames' bytes. A checkpoint of another identity is refused; a hidden file's
// lines are ignored.
Journal *journal_open(const Job *job, const Destination *destination, Hash identity, Error *error);

// Accepts NULL.
void journal_free(Journal *journal);

// Whether the frame's file, and that of --stddev, are still the ones that were written. Under --strict, the
// frame must also have passed that.
bool journal_has(const Journal *journal, int frame);

// On any thread. Accepts NULL.
bool journal_add(const Journal *journal, int frame, Error *error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Journal, journal_free)
