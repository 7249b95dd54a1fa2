// The worker's part in --bench and --tune.
#pragma once

#include "run/run.h"

// Carries out the request's Trial, and sends MESSAGE_TIMES. With DELIVER_FLOATS, the first run's last frame
// comes before that. The plan is complete, and the engine is neither loaded nor prepared. `setup` is what a
// render would use.
//
// The worker must not be a warm one: it stays even if the runs have changed the program's variables.
bool timing_run(Run *run, EngineSetup setup, Error *error);
