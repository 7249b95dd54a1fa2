// From a command line to the whole job and its source.
#pragma once

#include "job/source.h"

// Applies the pragmas of a joined source, in order.
bool job_apply_pragmas(Job *job, const Source *source, Error *error);

// Reads the source and applies its pragmas, or takes both from `recipe` if that is not NULL; then applies the
// words. `flags` is the job that the words make alone. Both results are the caller's even on failure, when
// they still tell which files to watch.
bool job_load(const Job *flags, char *const *words, const char *recipe, Job **job, Source **source,
              Error *error);
