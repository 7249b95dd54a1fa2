// Whether a plan's picture can change from frame to frame, or with the mouse.
#pragma once

#include "plan/plan.h"
#include "plan/study.h"

// Once the plan is bound and its state is found. Sets `is_animated` and `reads_mouse`, and takes back
// `frames_carry_state` if every frame leaves the same in the buffers.
void motion_find(Plan *plan, Study *study);
