// The rounds of binding that plan_new() goes through once its steps are chosen.
#pragma once

#include "plan/plan.h"
#include "plan/study.h"
#include "plan/wiring.h"

// Finds the output, the buffers and the inputs, and binds pointers and images to them.
bool bind_memory(Plan *plan, Study *study, Error *error);

// Binds all other arguments. Their values may name the extent of any memory.
bool bind_values(Plan *plan, Error *error);

// Binds the names in each count=, size=, repeat= and over=.
bool bind_counts(Plan *plan, Error *error);

// `implied` is the built-in that the value stands for if nothing else binds it. If there is no such built-in,
// the binding stays BIND_MISSING.
bool bind_value(Plan *plan, Binding *binding, const char *implied, Error *error);

// Reads a count that stands for a value, and binds its names. The plan keeps it. One that `may_change` is
// worked out for each launch, and so may use the frame, the iteration or a number in memory.
const Product *bind_formula(Plan *plan, const char *text, bool may_change, Error *error);

// Last of all: refuses a setting or a buffer that nothing uses.
bool check_names_are_used(const Plan *plan, Error *error);
