// Notes on kernels that run without lanes.
#pragma once

#include "run/run.h"

// Those that were to have them, and why they do not.
void lanes_remarks_before_frames(Run *run);

// After a long render on a CPU, those that would gain by them.
void lanes_remarks_after_frames(Run *run);
