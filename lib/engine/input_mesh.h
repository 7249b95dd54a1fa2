// Brings a scene's triangles into the shape of the argument that they are for.
#pragma once

#include "engine/input_data.h"
#include "plan/plan.h"

bool input_from_mesh(const Resource *resource, const Scene *scene, Input *input, Error *error);
