// Whether the entry kernel writes every pixel, told at little cost. --check has a slower and complete search,
// in unwritten.h.
#pragma once

#include "engine/renderer.h"

// Right after a sample, whose output it leaves as it is. It finds nothing if the entry kernel cannot safely
// run twice.
bool renderer_check_coverage(Renderer *renderer, Moment moment, Coverage *coverage, Error *error);
