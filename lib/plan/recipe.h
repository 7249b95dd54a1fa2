// All that a picture was made from, as the JSON that --embed stores and --replay reads. docs/stored-files.md
// describes it; every version stays readable.
#pragma once

#include "base/hash.h"
#include "options/job.h"
#include "plan/plan.h"
#include "source/source.h"

// What is known of an input once it is read.
typedef struct {
    Hash hash;    // of its file, or of its elements if they came from JSON
    json_t *json; // borrowed; NULL unless they did
} InputOrigin;

// What the job leaves open until the picture is done.
typedef struct {
    int width, height, frame;
    int samples; // 0 if the job takes none
} Outcome;

// `inputs` has an entry for each of the plan's resources. Their paths are stored as seen from
// `picture_path`, which may be NULL.
char *recipe_text(const Plan *plan, const Source *source, const InputOrigin *inputs, Outcome outcome,
                  const char *picture_path);

// Fills an empty job and the files of an empty source. A recipe may do no more than pragmas may. `path` is
// the PNG's.
bool recipe_apply(const char *text, const char *path, Job *job, Source *source, Error *error);
