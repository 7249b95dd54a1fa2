// One --sweep NAME=A:B:N, and the values along it.
#pragma once

#include "protocol/description.h"

#define SWEEP_MAX_CELLS 4096

typedef struct {
    GStrv parts; // of the text, which the next two point into
    const char *name, *end_texts[2];
    int count;
    int lanes;
    bool is_integer;
    double ends[2][NUMBERS_MAX_LANES];
} Axis;

// Checks what can be checked without the kernel.
bool axis_parse(Axis *axis, const char *text, Error *error);

// Adds end 0 or 1, as it was typed, to an array of Override.
void axis_add_end(const Axis *axis, int end, GArray *overrides);

// Takes the type and one end from the description of a job that was given that end.
bool axis_learn(Axis *axis, int end, const Description *description, Error *error);

// Adds the value at an index, once both ends are learnt.
void axis_add_value(const Axis *axis, int index, GArray *overrides);

// "NAME=VALUE", for g_free(): exact, or with just the digits that tell it from its neighbours.
char *axis_text(const Axis *axis, int index, bool exact);

// Accepts a zeroed one.
void axis_clear(Axis *axis);
