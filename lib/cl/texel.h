// How an image on a device stores a pixel.
#pragma once

#include "base/scalar.h"

#include <stdbool.h>

typedef struct {
    Scalar type;  // SCALAR_F32, or an integer of 8, 16 or 32 bits
    int channels; // 1 or 4
    bool scaled;  // integers that the kernel sees as 0..1
} TexelFormat;

static inline size_t texel_bytes(TexelFormat format) {
    return (size_t)format.channels * scalars[format.type].bytes;
}
