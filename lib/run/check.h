// The worker's part in --check: it keeps heavy passes short, and looks at the pixels, which Oclgrind knows
// nothing of.
#pragma once

#include "run/run.h"

// Before the frames: cuts down the passes that would take Oclgrind hours, and names what may hide an overrun.
void check_prepare(Run *run);

// After them: reports the pixels that the entry kernel leaves unwritten, or makes NaN.
bool check_pixels(Run *run, Error *error);
