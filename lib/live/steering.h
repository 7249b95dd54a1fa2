// What a drag or the wheel does to a parameter that has the word `orbit` or `pan`.
#pragma once

#include "live/tuning.h"

// Places and distances are fractions of the picture's width and height, from its top left.
typedef struct {
    const char *name;
    double moved[2];
    double notches; // of the wheel; positive for nearer
    double at[2];   // where the wheel was turned
} Gesture;

typedef struct {
    const Description *description;
    const Tuning *tuning;
    int frame;
    double aspect; // the picture's width over its height
} Steered;

// The new values, for tuning_set(); or NULL.
json_t *steering_apply(Steered steered, Gesture gesture, Error *error);

// All that a drag can move, as an array of {name, kind}. The mouse comes last.
json_t *steering_choices(const Description *description);

// A line for each parameter that has such a word and cannot be dragged, for g_free().
char *steering_warnings(const Description *description);
