// glTF, GLB, PLY and STL: the meshes and the first camera of Assimp's tree of nodes, each where its node puts
// it.
#pragma once

#include "scene/reading.h"

bool nodes_read(Reading *reading, GBytes *content, Error *error);
