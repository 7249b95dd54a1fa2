// Turns Assimp's materials into the scene's.
#pragma once

#include "scene/assimp.h"

// `used` has an aiMaterial for each of the scene's numbers. Only glTF has materials to speak of, though a PLY
// may name a texture.
bool materials_read(Reading *reading, const Import *import, const GPtrArray *used, bool is_gltf,
                    Error *error);
