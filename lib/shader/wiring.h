// What the passes that shader_wire() declares need of their kernels.
#pragma once

#include "shader/tabs.h"

// Whether a channel reads the tab with mipmaps, so that a pass called shrink_LABEL makes its levels.
bool wiring_shrinks(const PictureOptions *options, TabKind kind);

bool wiring_reads_keyboard(const PictureOptions *options);

// A band's rows must lie in memory in the order of its work-items. Otherwise the top row is first.
static inline bool wiring_stores_bottom_first(const PictureOptions *options) {
    return options->bands;
}
