// Follows a buffer through the samples of a frame, and keeps their mean or a copy of the last one.
#pragma once

#include "engine/renderer.h"

typedef struct {
    Renderer *renderer;
    const Resource *resource;
    Memory *result;

    // Only for a mean:
    Kernel *kernel;
    Memory *sums;
    size_t numbers;
} FollowedBuffer;

// The type in which the mean of such numbers is kept.
static inline Scalar mean_scalar(Scalar scalar) {
    return scalar == SCALAR_F64 ? SCALAR_F64 : SCALAR_F32;
}

// The buffer holds `bytes` of this scalar. The renderer outlives the result.
FollowedBuffer *followed_buffer_new(Renderer *renderer, const Resource *resource, Scalar scalar, size_t bytes,
                                    bool mean, Error *error);

// After each sample. `samples` counts those of the frame, this one included.
bool followed_buffer_add(FollowedBuffer *followed, int samples, Error *error);

void followed_buffer_free(void *data);
