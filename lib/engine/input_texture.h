// Reads the files of an input that kernels take as a texture. Failures name the file.
#pragma once

#include "engine/input_data.h"
#include "plan/plan.h"

// Of a video or a sound this reads the first frame.
bool input_texture_load(const Plan *plan, const Resource *resource, Input *input, Error *error);

// Replaces the data of a video or a sound by that of this frame.
bool input_texture_seek(const Plan *plan, const Resource *resource, int frame, Input *input, Error *error);
