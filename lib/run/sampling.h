// Takes samples of one band until the count, the noise, the budget or the user says stop.
#pragma once

#include "run/run.h"

// Renders Run.band, which is begun, and fills in its samples, noise and state. A job that asks for no samples
// takes one.
bool sampling_render_band(Run *run, Error *error);
