// The range of each of a renderer's launches, and the room that its memory needs for them.
#pragma once

#include "engine/renderer.h"

// The launch's kernel must be made.
bool renderer_choose_range(Renderer *renderer, const Step *step, Launch *launch, Error *error);

// Once all ranges are chosen. Memory with something for each item of a launch also gets it for the items that
// pad that launch. 0 for an image alone.
size_t renderer_padded_bytes(const Renderer *renderer, const Resource *resource);
