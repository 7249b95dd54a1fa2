// --embed stores a recipe only where --replay would make the same pixels from it.
#pragma once

#include "run/run.h"

// Refuses, before any work, a job that no recipe can describe. Does nothing without --embed.
bool embed_check(Run *run, Error *error);

// Whether the present frame, as it has turned out, can have its recipe. If not, it warns.
bool embed_check_frame(Run *run);
