// A scene while it is read: what the files of this folder share.
#pragma once

#include "scene/scene.h"

typedef struct {
    Scene *scene;
    const char *path;
    SceneOptions options;
    GHashTable *side_contents; // from a path to its GBytes
} Reading;

// The content of a file that the scene names, which lasts as long as the reading.
GBytes *reading_side_file(Reading *reading, const char *path, Error *error);

// For a side file that does not exist: warns if a stand-in is allowed, and fails otherwise. `what` is such as
// "texture".
bool reading_do_without(Reading *reading, const char *what, const char *path, Error *error);

// Each warning is kept once.
void reading_warn(Reading *reading, const char *format, ...) G_GNUC_PRINTF(2, 3);

// For triangles that have none.
SceneMaterial reading_plain_material(const Reading *reading);
