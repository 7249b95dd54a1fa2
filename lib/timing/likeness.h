// Whether two sources give the same result, for --bench.
#pragma once

#include "timing/timer.h"

// Compares the first runs of two open timers: their pictures or, unless both have one, the buffers that have
// the same name. Appends a sentence to `text`, and returns the same facts for --json; NULL if it fails.
json_t *likeness_of(const Timer *first, const Timer *second, GString *text, Error *error);
