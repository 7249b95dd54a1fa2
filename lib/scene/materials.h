// Turns Assimp's materials into the scene's.
#pragma once

#include "scene/assimp.h"

// PLY and STL have no materials to speak of, though a PLY may name a texture.
typedef enum { MATERIALS_GLTF, MATERIALS_MTL, MATERIALS_PLAIN } MaterialKind;

// `used` has an aiMaterial, or NULL, for each of the scene's numbers. Textures are found from the file
// `beside`.
bool materials_read(Reading *reading, const Import *import, const GPtrArray *used, MaterialKind kind,
                    const char *beside, Error *error);
