// Reads a mesh file of any format. Failures are STATUS_USAGE and name the file.
#pragma once

#include "scene/scene.h"

// By its extension.
bool scene_can_read(const char *path);

// `content` is that of the file at `path`.
Scene *scene_read(GBytes *content, const char *path, SceneOptions options, Error *error);
