// Keeps the running mean and variance of a renderer's samples on its device.
#pragma once

#include "engine/renderer.h"
#include "image/stats.h"

typedef struct Accumulator Accumulator;

// Whether the renderer's output must go through one: for its samples, for --aa, or for its type.
bool accumulator_is_needed(const Renderer *renderer);

// With no samples yet. The renderer outlives it.
Accumulator *accumulator_new(Renderer *renderer, Error *error);

// Accepts NULL.
void accumulator_free(Accumulator *accumulator);

// Starts again, from nothing or, if it is not NULL, from these stats.
bool accumulator_reset(Accumulator *accumulator, const SampleStats *stats, Error *error);

// Takes the renderer's output as a sample, and leaves a clean one in its place. Nothing waits or is
// transferred.
bool accumulator_add(Accumulator *accumulator, Error *error);

// These take in all that was added.
bool accumulator_canvas(Accumulator *accumulator, Canvas *mean, Error *error);
bool accumulator_read(Accumulator *accumulator, const SampleStats *into, Error *error);
bool accumulator_noise(Accumulator *accumulator, double *noise, Error *error);

// Also checks the guard zones. *dropped is the samples that were left out since the reset.
bool accumulator_finish(Accumulator *accumulator, Faults *dropped, Error *error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Accumulator, accumulator_free)
