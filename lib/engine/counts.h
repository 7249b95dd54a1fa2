// Works out the extents of a renderer's buffers and the ranges and repeats of its steps.
#pragma once

#include "engine/renderer.h"

// The inputs must be read, and the picture's size settled.
bool renderer_settle_counts(Renderer *renderer, Error *error);

// Refuses a buffer or input that is the picture too, unless it has the picture's size and pixels.
bool renderer_check_shown(const Renderer *renderer, Error *error);

// The value of `width`, `height`, `X_count`, a count or the like. After the mean, --aa no longer enlarges the
// picture.
bool renderer_measure(const Renderer *renderer, const BuiltinUse *use, bool is_after, size_t *result,
                      Error *error);
