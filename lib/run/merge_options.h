// A merge that runs passes after the mean can change only what comes after the samples.
#pragma once

#include "run/run.h"

// Refuses any other option by name. Does nothing without --merge.
bool merge_check_options(const Run *run, Error *error);
