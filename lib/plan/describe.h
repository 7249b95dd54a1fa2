// A program and its plan as the JSON of --describe, whose fields docs/kernels.md lists.
#pragma once

#include "plan/plan.h"

// The plan may be NULL if none could be made; the kernels and their arguments are then still listed.
json_t *describe(const PictureOptions *options, const Signatures *signatures, const Plan *plan);
