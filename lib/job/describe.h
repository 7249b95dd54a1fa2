// A program and its plan as the JSON of --describe, whose fields docs/kernels.md lists.
#pragma once

#include "job/plan.h"

// How to print it so that 0.1 stays 0.1.
#define DESCRIBE_JSON_FLAGS JSON_REAL_PRECISION(15)

// The plan may be NULL if none could be made; the kernels and their arguments are then still listed.
json_t *describe(const Job *job, const Signatures *signatures, const Plan *plan);

// A JSON string of any bytes, such as a path.
json_t *json_text(const char *text);
