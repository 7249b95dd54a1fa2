// The worker's part in --probe.
#pragma once

#include "run/run.h"

// Fails if the job probes a pixel outside the picture. The engine is loaded.
bool trace_check_pixel(const Run *run, Error *error);

// Calls `render` for the present band, and sends what TRACE() printed meanwhile as MESSAGE_TRACE.
bool trace_while(Run *run, Moment first, bool (*render)(Run *, Error *), Error *error);

// During that, after a sample: adds a line with its number and its value to the trace.
void trace_mark_sample(const Run *run, int sample);
