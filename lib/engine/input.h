// Reads an input into the very bytes that its argument needs.
#pragma once

#include "engine/input_data.h"
#include "plan/plan.h"

// Of a video this reads the first frame. Failures name the setting.
bool input_load(const Plan *plan, const Resource *resource, InputReading *reading, Input *input,
                Error *error);

// Replaces the data of a video or a sound by that of this frame.
bool input_seek(const Plan *plan, const Resource *resource, int frame, Input *input, Error *error);

// Keeps the nearest element for each place of a smaller width and height, also in a video's later frames.
bool input_shrink(Input *input, Extent extent, Error *error);

// Accepts a zeroed input.
void input_clear(Input *input);
