// Whether a pointer's type can take the corners of a mesh, which are positions and nothing else.
#pragma once

#include "plan/plan.h"

// If the type fits, but its names do not say that it holds corners, *warning is set, for g_free().
bool mesh_fits(const Resource *resource, char **warning, Error *error);
