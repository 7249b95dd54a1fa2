// Chooses the sinks that take a buffer as numbers: for --save to .npy and .bin, and for --expect NAME=FILE.
#pragma once

#include "run/run.h"

// Adds them to `sinks`. The names are known to exist, and the engine follows those buffers.
bool array_sinks_add(GPtrArray *sinks, const SinkContext *context, Run *run, Error *error);
