// Renders a job that is built and planned: checks its outputs, prepares the engine, and goes through the
// frames.
#pragma once

#include "run/run.h"

// The plan is complete.
bool render_job(Run *run, Error *error);

// What that asks of the engine.
EngineSetup render_setup(Run *run);
