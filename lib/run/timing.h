// The worker's part in --bench and --tune.
#pragma once

#include "run/run.h"

// Carries out ACTION_TIME. The plan is complete, and the engine is neither loaded nor prepared. `setup` is
// what a render would use.
bool timing_run(Run *run, EngineSetup setup, Error *error);
