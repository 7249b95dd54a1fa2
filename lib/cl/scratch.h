// Buffers for runcl's own kernels to work in. Making one takes a GPU longer than a frame does, so a device
// keeps those that are given back.
#pragma once

#include "cl/memory.h"

typedef Memory Scratch;

// At least this large, holding anything.
Scratch *scratch_take(Device *device, size_t bytes, Error *error);

// Kernels that are enqueued may still use it, since the next user's come after them. Accepts NULL.
void scratch_give_back(Scratch *scratch);

// Between jobs: frees all but what a 4K picture needs.
void scratch_tidy(Device *device);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Scratch, scratch_give_back)
