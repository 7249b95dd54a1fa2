// --denoise: filters the mean of a renderer's samples on its device.
#pragma once

#include "engine/renderer.h"

// The guides are the means of this many samples at most. A checkpoint has none, so they are rendered again.
#define GUIDE_SAMPLES 64

typedef struct Denoiser Denoiser;

// The renderer outlives it.
Denoiser *denoiser_new(Renderer *renderer, Error *error);

// Accepts NULL.
void denoiser_free(Denoiser *denoiser);

// Takes what one sample has left in a guide's buffer, which has the output's size.
bool denoiser_add_guide(Denoiser *denoiser, Guide guide, const Canvas *sample, bool is_first, Error *error);

// `mean` is the accumulator's canvas, behind which lie its other stats. The result lasts until the next call.
bool denoiser_run(Denoiser *denoiser, const Canvas *mean, Canvas *result, Error *error);
