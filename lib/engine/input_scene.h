// Reads a mesh file, or a part of it, into the bytes that its argument needs.
#pragma once

#include "engine/input_data.h"
#include "plan/plan.h"

// The resource is one of which resource_is_scene() holds.
bool input_scene_load(const Plan *plan, const Resource *resource, InputReading *reading, Input *input,
                      Error *error);
