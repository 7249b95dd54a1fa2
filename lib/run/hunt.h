// --probe nan and --probe brightest: every sample is looked at as it is rendered, and the one that is found
// is then rendered again with TRACE.
#pragma once

#include "run/run.h"

// After each frame's samples.
bool hunt_after_frame(Run *run, Error *error);

// After all frames. Sends MESSAGE_TRACE if there is a finding, and then MESSAGE_FINDING.
bool hunt_finish(Run *run, EngineSetup setup, Error *error);
