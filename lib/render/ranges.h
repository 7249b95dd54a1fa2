// The range of each of a scene's launches, and the room that its memory needs for them.
#pragma once

#include "render/scene.h"

// The launch's kernel must be made.
bool scene_choose_range(Scene *scene, const Step *step, Launch *launch, Error *error);

// Once all ranges are chosen. Memory with something for each item of a launch also gets it for the items that
// pad that launch. 0 for an image alone.
size_t scene_padded_bytes(const Scene *scene, const Resource *resource);
