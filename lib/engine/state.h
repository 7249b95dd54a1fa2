// The memory that samples carry along, as one block, for checkpoints. It is empty if they carry none.
#pragma once

#include "engine/renderer.h"

GBytes *renderer_save_state(Renderer *renderer, Error *error);
bool renderer_restore_state(Renderer *renderer, Span state, Moment next, Error *error);
