// Inputs that kernels take as the types of <runcl/texture.h>.
#pragma once

#include "plan/plan.h"

#define CUBE_FACES 6

// A TextureShape, or 0 for memory that is no texture.
int resource_texture_shape(const Resource *resource);

// Refuses a texture that is not a plain input, and a texture's words on any other input. It is called before
// the resource takes the binding's type.
bool texture_check_binding(const Plan *plan, const Binding *binding, Error *error);

// The file of a cube map's face, given that of face 0. For g_free().
char *cube_face_path(const char *first, int face);
