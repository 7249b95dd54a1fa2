// Brings a decoded picture or array into the shape of the argument that it is for. Data that already has that
// shape is not copied.
#pragma once

#include "codec/array.h"
#include "engine/input_data.h"
#include "plan/plan.h"

// How many numbers of a file with rows of three one element takes.
size_t numbers_in(const Type *type);

bool input_from_picture(const Plan *plan, const Resource *resource, const Image *picture, Input *input,
                        Error *error);
bool input_from_array(const Resource *resource, const Array *array, Input *input, Error *error);
