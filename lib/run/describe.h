// Makes the description of a program and its plan.
#pragma once

#include "plan/plan.h"
#include "protocol/description.h"

// The plan may be NULL if none could be made; the kernels and their arguments are then still listed.
Description *describe(const PictureOptions *options, const Signatures *signatures, const Plan *plan);
