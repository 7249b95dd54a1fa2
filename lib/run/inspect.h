// The worker's part in --probe, --check and --strict.
#pragma once

#include "run/run.h"

// The lines that make TRACE() speak for the probed pixel, for g_free(). Fails if that pixel is outside the
// picture.
char *trace_definitions(const Renderer *renderer, const CommandOptions *command, Error *error);

// Calls `render`, and sends what TRACE() printed meanwhile as MESSAGE_TRACE.
bool trace_frame(Run *run, bool (*render)(Run *, Error *), Error *error);

// Reports the pixels that the entry kernel leaves unwritten, or makes NaN.
bool check_pixels(Run *run, Moment moment, Error *error);

// Cuts down the passes that would take Oclgrind hours, and says so.
void check_shorten_passes(Run *run);

// Names the memory that was made for the whole picture, and so hides an overrun in the small one.
void check_warn_of_large_memory(Run *run);

// Adds the NaNs and infinities of the present frame, or band, to Run.scan.
bool scan_canvas(Run *run, Error *error);
