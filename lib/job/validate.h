#pragma once

#include "job/job.h"

// The last step in making a job: takes the operands, derives what depends on several options, and
// refuses options that contradict each other.
bool job_validate(Job *job, const GPtrArray *operands, Error *error);
