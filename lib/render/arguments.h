#pragma once

#include "render/scene.h"

// Sets what has changed among a step's arguments since its last launch, and swaps each X with its X_prev.
bool arguments_set(Scene *scene, const Step *step, Moment moment, int iteration, Error *error);
