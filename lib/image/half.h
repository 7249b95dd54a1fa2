// Half floats, as an EXR file stores them.
#pragma once

#include <glib.h>
#include <math.h>
#include <stdint.h>
#include <string.h>

// Rounds to the nearest, and ties to even. A finite number stays finite.
static inline uint16_t half_of(float value) {
    const float largest = 65504;
    const float smallest_normal = 0x1p-14f;
    const uint16_t sign = signbit(value) ? 0x8000 : 0;
    if (!isfinite(value)) return sign | (isnan(value) ? 0x7e00 : 0x7c00);
    const float size = MIN(fabsf(value), largest);
    // The last bit of a float just above 0.5 is worth as much as that of a subnormal half.
    const float aligned = size < smallest_normal ? size + 0.5f : size;
    uint32_t bits = 0;
    memcpy(&bits, &aligned, sizeof bits);
    if (size < smallest_normal) return sign | (bits & 0x7ff);
    return sign | (uint16_t)(((bits + 0xfff + (bits >> 13 & 1)) >> 13) - ((127 - 15) << 10));
}
