// Refuses by name what a driver would crash on, or get wrong without a word.
#pragma once

#include "engine/renderer.h"

// The step's kernel must be made.
bool limits_check_local_memory(const Renderer *renderer, const Step *step, Error *error);

bool limits_check_variables(const Renderer *renderer, Error *error);
