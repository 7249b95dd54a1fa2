// From a command line to the whole job and its source.
#pragma once

#include "options/job.h"
#include "source/source.h"

// Applies the pragmas of a joined source, in order.
bool job_apply_pragmas(Job *job, const Source *source, Error *error);

// Reads the source and applies its pragmas, or takes both from the recipe of --replay; then applies the
// words, and settles the frames. `flags` is the job that the words make alone. Both results are the caller's
// even on failure, when they still tell which files to watch.
bool job_load(const Job *flags, char *const *words, Job **job, Source **source, Error *error);

// The same for a process that only needs the program's text: presets and videos, which may be pipes, stay
// unread.
bool job_load_source(const Job *flags, char *const *words, Job **job, Source **source, Error *error);
