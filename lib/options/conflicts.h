// The one table of options that cannot be used together.
#pragma once

#include "options/job.h"

// Refuses the first such pair that the job has, by name.
bool conflicts_check(const Job *job, Error *error);
