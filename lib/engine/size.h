// Works out the size of a renderer's picture.
#pragma once

#include "engine/renderer.h"

// The input that gives the picture its size unless the job does, or NULL.
const Input *renderer_first_picture(const Renderer *renderer);

// The inputs must be read. If --check makes the picture smaller, inputs of its size shrink with it.
bool renderer_settle_size(Renderer *renderer, Error *error);
