// What Assimp leaves unchecked in a PLY file, or gets wrong.
#pragma once

#include "scene/reading.h"

// Assimp believes the header's counts, and makes up the numbers that a short file lacks. Returns the content
// to give it. `face_uvs` gets a TexturePlace for each corner, if the faces have their own.
GBytes *ply_prepare(Reading *reading, GBytes *content, GArray *face_uvs, Error *error);

// Assimp lets a vertex keep only the coordinates of its last face.
bool ply_apply_face_uvs(Scene *scene, const GArray *face_uvs, Error *error);
