// Which argument of the entry kernel is the picture.
#pragma once

#include "plan/plan.h"

// The entry kernel's memory must be wired. *output is NULL if the job needs no picture and has none.
bool choose_output(const Plan *plan, const Binding **output, Error *error);

// Whether an input or a buffer has this name.
bool is_declared(const PictureOptions *options, const char *name);

// The X of X_prev, for g_free(); NULL for any other name, and if X_prev is itself declared.
char *previous_of(const PictureOptions *options, const Binding *binding);
