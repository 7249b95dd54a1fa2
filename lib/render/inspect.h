// The worker's part in --probe and --check.
#pragma once

#include "render/run.h"

// The lines that make TRACE() speak for the probed pixel, for g_free(). Fails if that pixel is outside the
// picture.
char *trace_definitions(const Scene *scene, Error *error);

// Calls `render`, and sends what TRACE() printed meanwhile as MESSAGE_TRACE.
bool trace_frame(Run *run, bool (*render)(Run *, Error *), Error *error);

// Reports the pixels that the entry kernel leaves unwritten, or makes NaN.
bool check_pixels(Run *run, Moment moment, Error *error);

// Cuts down the passes that would take Oclgrind hours, and says so.
void check_shorten_passes(Run *run);
