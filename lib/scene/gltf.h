// What Assimp 5.2 gets wrong or passes over in glTF, which is put right in the JSON before Assimp reads it.
#pragma once

#include "scene/reading.h"

// The node of the first camera gets this name, since Assimp finds a camera's node by a name that need not be
// unique. That camera loses its aspect ratio, so that what Assimp calls its horizontal angle is the vertical
// one.
#define GLTF_CAMERA_NAME "runcl's camera"

// Also folds KHR_materials_emissive_strength into the emission, and refuses what cannot be read.
GBytes *gltf_prepare(Reading *reading, GBytes *content, Error *error);

// "glb" or "gltf", by the content.
const char *gltf_extension(GBytes *content);
