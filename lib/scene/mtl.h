// The materials of an OBJ file.
#pragma once

#include "scene/reading.h"

// Takes what obj_read() has found.
bool mtl_read(Reading *reading, const GPtrArray *libraries, const GPtrArray *names, Error *error);
