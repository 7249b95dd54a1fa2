// Remarks on how a job's kernels are wired: work that nothing reads, and pixels that nothing writes.
#pragma once

#include "run/run.h"

void flow_remarks_before_frames(Run *run);
void flow_remarks_after_frames(Run *run);
