// One --sweep NAME=A:B:N, and the values along it.
#pragma once

#include "options/picture.h"

#define SWEEP_MAX_CELLS 4096
#define SWEEP_MAX_LANES 16

typedef struct {
    GStrv parts; // of the text, which the next two point into
    const char *name, *end_texts[2];
    int count;
    int lanes;
    bool is_integer;
    double ends[2][SWEEP_MAX_LANES];
} Axis;

// Checks what can be checked without the kernel.
bool axis_parse(Axis *axis, const char *text, Error *error);

// "NAME=A" for end 0, "NAME=B" for end 1, for g_free().
char *axis_end_text(const Axis *axis, int end);

// Takes the type and one end from the description of a job that was given axis_end_text().
bool axis_learn(Axis *axis, int end, json_t *description, Error *error);

// "NAME=VALUE", for g_free(): exact, or with just the digits that tell it from its neighbours.
char *axis_text(const Axis *axis, int step, bool exact);

// Accepts a zeroed one.
void axis_clear(Axis *axis);
