// Fills the structs of an input from NumPy's records, by the names of their fields.
#pragma once

#include "codec/array.h"
#include "engine/input_data.h"
#include "plan/plan.h"

// Records that are laid out like the struct are used as they are, padding and all.
bool input_from_records(const Resource *resource, const Array *array, Input *input, Error *error);
