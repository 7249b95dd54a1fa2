// --bands: a picture of which the device holds only some rows at a time.
#pragma once

#include "engine/build.h"
#include "engine/renderer.h"

// Once the ranges are chosen, puts a kernel that shifts the output in the entry's place. Bands start on the
// edge of a work-group.
bool bands_prepare(Renderer *renderer, Build *build, Error *error);

// Before a launch of the entry kernel: narrows the whole of its range's last axis to the present band.
bool bands_select(Renderer *renderer, size_t *first, size_t *end, Error *error);
