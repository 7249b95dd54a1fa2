// Finds the pixels that the entry kernel leaves unwritten, which Oclgrind knows nothing of.
#pragma once

#include "engine/renderer.h"
#include "image/image.h"

// Runs the entry kernel again, once or twice, over an output that holds a filler. Finds the NaNs too.
bool renderer_find_unwritten(Renderer *renderer, Moment moment, Faults *unwritten, Faults *nans,
                             Error *error);
