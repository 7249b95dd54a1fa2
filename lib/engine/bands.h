// --bands: a picture of which the device holds only some rows at a time.
#pragma once

#include "engine/renderer.h"

// Once the ranges are chosen, puts a kernel that shifts the output in the entry's place. Bands start on the
// edge of a work-group.
bool bands_prepare(Renderer *renderer, Build *build, Error *error);
