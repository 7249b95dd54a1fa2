// The passes marked `after`, which work on a copy of the mean. They keep nothing from one run to the next.
#pragma once

#include "engine/renderer.h"

// Works out how those passes hold a pixel. The output's own layout must be settled.
bool after_settle_pixels(Renderer *renderer, Error *error);

bool after_run(Renderer *renderer, const Canvas *mean, int frame, Error *error);

// What they have made.
bool after_canvas(Renderer *renderer, Canvas *canvas, Error *error);

// Whether they read memory whose contents come from rendering a sample.
bool after_needs_sample(const Renderer *renderer);
