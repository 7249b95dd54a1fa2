// The numbers that are worked out for each launch: built-ins, keys and counts.
#pragma once

#include "engine/renderer.h"

// When a launch happens.
typedef struct {
    const Step *step;
    Moment moment;
    int iteration;
} Occasion;

bool builtin_value(const Renderer *renderer, const BuiltinUse *use, Occasion now, double *value,
                   Error *error);
