// The loop over frames and their bands: the engine renders each band, and every sink takes it.
#pragma once

#include "run/run.h"

// The engine is prepared. A stop that left samples worth keeping still fails, after the sinks have taken
// them.
bool frames_render(Run *run, Error *error);
