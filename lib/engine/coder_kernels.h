// The kernels of lib/kernels/coder/, which filter and deflate a batch of strips.
#pragma once

#include "cl/kernel.h"
#include "kernels/coder/batch.h"

typedef struct CoderKernels CoderKernels;

// Starts to build them on a thread, so that they are ready when the user's kernels are.
void coder_kernels_build_ahead(Device *device);

// Waits for that, or builds them now. A sink that compresses while kernels still run calls this first, so
// that the build does not count towards a timeout.
const Program *coder_kernels_build(Device *device, Error *error);

CoderKernels *coder_kernels_new(Device *device, Error *error);

// Accepts NULL.
void coder_kernels_free(CoderKernels *kernels);

typedef struct {
    Memory *rows;   // for a PNG, the row above the batch comes first
    Memory *report; // gets a CodedBlock for each block, after FAULT_BYTES
    Memory *output; // gets the pieces
} CoderBuffers;

static inline size_t batch_block_count(const CoderBatch *batch) {
    return (size_t)batch->strip_count * batch->blocks_a_strip;
}

// Only enqueues.
bool coder_kernels_run(CoderKernels *kernels, const CoderBatch *batch, int row_count, CoderBuffers buffers,
                       Error *error);
