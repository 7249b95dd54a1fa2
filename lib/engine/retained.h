// What a renderer leaves to the next one of the same engine, so that a new value costs neither the inputs nor
// the state of a simulation.
#pragma once

#include "engine/renderer.h"

// Starts zeroed.
typedef struct {
    GPtrArray *stores;
    bool has_state; // that a later moment can go on from
    Moment next;
} RetainedBuffers;

// Replaces what was retained by the renderer's stores. It must be freed next.
void retained_keep(RetainedBuffers *retained, const Renderer *renderer);
void retained_clear(RetainedBuffers *retained);

// The store of an input that is read already, or else a new and empty one.
Store *retained_store_for(RetainedBuffers *retained, const Resource *resource);

// A new store for a picture that the caller gives. Those that the device fills pass their memory on.
Store *retained_store_for_given(const Resource *resource, const GivenPicture *given);

// Once the ranges are chosen: gives the renderer the memory that fits it, and frees the rest. What kernels
// have written goes on from where it was if `start` is no earlier, and is zeroed otherwise.
bool retained_hand_over(RetainedBuffers *retained, Renderer *renderer, Moment start, Error *error);
