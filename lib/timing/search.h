// How --tune finds the best work-groups. docs/tuning.md describes the method.
#pragma once

#include "timing/choice.h"
#include "timing/timer.h"

// Settles the outcome of each Choice, one for each step of the open timer's job.
bool search_groups(Timer *timer, GArray *choices, Error *error);
