// Along which axes a kernel asks for its place: the arguments of get_global_id() and its like.
#pragma once

#include "source/outline.h"

typedef struct {
    int dimensions;   // 1 + the highest axis that is known to be asked for
    int unknown_line; // in the joined text, of a call whose axis cannot be worked out; 0 if there is none
} Axes;

// `functions` are the kernel and all that it reaches, as `const Function *`. An axis that is a function's
// parameter is followed to the callers.
Axes axes_of(const Outline *outline, const GPtrArray *functions);
