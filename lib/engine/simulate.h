// Runs a renderer: its passes, its entry kernel, and all that must be simulated before them.
#pragma once

#include "engine/renderer.h"

// Runs the passes and the entry kernel for one sample of the present band, after whatever must be simulated
// before it. Moments only go forward.
bool renderer_render(Renderer *renderer, Moment moment, Error *error);

// The first frame of which no sample has run.
int renderer_first_unrendered(const Renderer *renderer);

// Simulates all before this moment that can have an effect on it.
bool renderer_seek(Renderer *renderer, Moment moment, Error *error);

// Launches a step as often as it repeats.
bool renderer_run_step(Renderer *renderer, const Step *step, Moment moment, Error *error);

// Runs the entry kernel alone, on the output as it is.
bool renderer_run_entry(Renderer *renderer, Moment moment, Error *error);

// The present band of the output.
bool renderer_canvas(Renderer *renderer, Canvas *canvas, Error *error);

// Waits for the device, and fails if a kernel wrote past the end of a buffer.
bool renderer_check_guards(Renderer *renderer, Error *error);
