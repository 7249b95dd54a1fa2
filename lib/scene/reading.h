// A scene while it is read: what the files of this folder share.
#pragma once

#include "scene/scene.h"
#include "scene/textures.h"

typedef struct {
    Scene *scene;
    const char *path;
    SceneOptions options;
    GHashTable *side_contents; // from a path to its GBytes
    TextureSet *textures;
} Reading;

// The content of a file that the scene names, which lasts as long as the reading.
GBytes *reading_side_file(Reading *reading, const char *path, Error *error);

// For a side file that does not exist: warns if a stand-in is allowed, and fails otherwise. `what` is such as
// "texture".
bool reading_do_without(Reading *reading, const char *what, const char *path, Error *error);

// The path of a file that an OBJ, an MTL or a PLY names, for g_free(). Such a name is often a path on its
// author's machine, where case did not matter, while the file lies next to the one that names it.
char *reading_find_file(const char *beside, const char *name);

// Sets *number, unless plain colour stands in.
bool reading_add_texture(Reading *reading, const char *path, TextureUse use, float *number, Error *error);

// After the last material.
bool reading_pack_textures(Reading *reading, Error *error);

// Each warning is kept once.
void reading_warn(Reading *reading, const char *format, ...) G_GNUC_PRINTF(2, 3);

// For triangles that have none.
SceneMaterial reading_plain_material(const Reading *reading);
