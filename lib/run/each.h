// --each: one build, and a render for each file. Threads decode the files ahead and write the pictures
// behind, so the device waits for neither.
#pragma once

#include "run/run.h"

// The overrides that give the input of --each this file, for g_array_unref().
GArray *each_override(const Run *run, const char *path);

// The run's plan is that of one of the files, and complete. A file that fails is reported at once; the others
// are still done, and then this fails too.
bool each_render(Run *run, const GPtrArray *files, Error *error);
