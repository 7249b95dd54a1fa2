// Works out the extents of a scene's buffers and the repeats of its passes.
#pragma once

#include "render/scene.h"

// The inputs must be read, and the picture's size settled.
bool scene_settle_counts(Scene *scene, Error *error);

// Refuses a buffer or input that is the picture too, unless it has the picture's size and pixels.
bool scene_check_shown(const Scene *scene, Error *error);

// The value of `width`, `height`, `X_count` or the like.
size_t scene_measure(const Scene *scene, const Term *term);
