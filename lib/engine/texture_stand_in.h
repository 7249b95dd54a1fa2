// Makes up a texture input whose file is missing.
#pragma once

#include "engine/input_data.h"
#include "plan/plan.h"

// The file that is missing, for g_free(), if a stand-in may take the input's place; else NULL.
char *texture_stand_in_for(const Resource *resource);

// It also sets the input's hash, and a warning about the file `missing`.
bool texture_stand_in_load(const Resource *resource, const char *missing, Input *input, Error *error);
