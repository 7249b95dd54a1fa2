// Wavefront OBJ, but for its materials.
#pragma once

#include "scene/reading.h"

// `libraries` gets what follows each mtllib, and `names` the material of each number, with "" for none.
bool obj_read(Reading *reading, GBytes *content, GPtrArray *libraries, GPtrArray *names, Error *error);
