// All that decides what a sample is, as JSON. Checkpoints store it, so what goes into it may never change.
#pragma once

#include "plan/recipe.h"

// The outcome's samples are not used: more of them may be taken later.
json_t *identity_new(const Plan *plan, const Source *source, const InputOrigin *inputs, Outcome outcome);

// The first difference in words, such as "its seed is 1, not 2", for g_free(); NULL if there is none.
char *identity_difference(json_t *stored, json_t *present);
