// Fills structs whose fields are named for the attributes of a mesh's corners.
#pragma once

#include "engine/input_data.h"
#include "plan/plan.h"

bool input_from_corners(const Resource *resource, const Scene *scene, Input *input, Error *error);
