// What a job is told although it runs.
#pragma once

#include "run/warn.h"

// All that is worth saying once the engine is prepared, and once its frames are done.
void remarks_before_frames(Run *run);
void remarks_after_frames(Run *run);
