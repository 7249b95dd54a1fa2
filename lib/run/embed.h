// --embed stores a recipe only where --replay would make the same pixels from it.
#pragma once

#include "run/run.h"

// Refuses, before any work, a job that no recipe can describe. Does nothing without --embed.
bool embed_check(Run *run, Error *error);

// The recipe of the present frame, for g_free(). NULL without --embed; NULL with a warning if the frame has
// turned out so that none can describe it.
char *embed_recipe(Run *run);

// The recipe that a checkpoint holds, so that --merge can run the passes after the mean; for g_free().
bool embed_recipe_for_merge(Run *run, char **recipe, Error *error);
