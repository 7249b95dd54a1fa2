#pragma once

#include "options/job.h"

// The last step in making a job: takes the operands, derives what depends on several options, and
// refuses options that contradict each other.
bool job_validate(Job *job, const GPtrArray *operands, Error *error);

// Once the pragmas, the videos and the output have had their say: ends the frames here, and derives and
// checks what depends on them.
bool job_settle_frames(Job *job, int end_frame, Error *error);
