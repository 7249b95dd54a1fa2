// The two rounds of binding that plan_new() goes through once its steps are chosen.
#pragma once

#include "job/plan.h"

// Finds the output, the buffers and the inputs, and binds pointers and images to them.
bool bind_memory(Plan *plan, const Outline *outline, Error *error);

// Binds all other arguments. Their values may name the extent of any memory.
bool bind_values(Plan *plan, Error *error);
