#pragma once

#include "engine/renderer.h"

// Sets what has changed among a step's arguments since its last launch, and swaps each X with its X_prev.
bool arguments_set(Renderer *renderer, const Step *step, Moment moment, int iteration, Error *error);
