// What the passes that shader_wire() declares need of their kernels.
#pragma once

#include "shader/tabs.h"

// Whether a channel reads the tab with mipmaps, so that a pass called shrink_LABEL makes its levels.
bool wiring_shrinks(const PictureOptions *options, TabKind kind);

bool wiring_reads_keyboard(const PictureOptions *options);
