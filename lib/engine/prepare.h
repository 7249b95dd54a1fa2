// Makes a renderer: inputs and size first, then kernels and memory.
#pragma once

#include "engine/build.h"
#include "engine/retained.h"

// Reads the inputs that are not retained, and settles the size and the counts.
Renderer *renderer_new(const Plan *plan, Device *device, const EngineSetup *setup, RetainedBuffers *retained,
                       Error *error);

// Makes the kernels of the program, which is the build's own or a variant, and chooses their ranges.
bool renderer_make_kernels(Renderer *renderer, const Program *program, Build *build, Error *error);

// Makes the memory that the renderer does not have yet.
bool renderer_allocate(Renderer *renderer, Error *error);

// Accepts NULL.
void renderer_free(Renderer *renderer);
