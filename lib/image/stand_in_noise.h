// The random numbers behind stand-ins.
#pragma once

#include "image/image.h"

static inline uint32_t noise_bits(uint32_t seed, int x, int y) {
    uint32_t bits = seed + (uint32_t)x * 0x9e3779b1U + (uint32_t)y * 0x7feb352dU;
    bits = (bits ^ bits >> 16) * 0x85ebca6bU;
    bits = (bits ^ bits >> 13) * 0xc2b2ae35U;
    return bits ^ bits >> 16;
}

// From 0 to 1.
static inline float noise_uniform(uint32_t seed, int x, int y) {
    return (float)(noise_bits(seed, x, y) >> 8) / (1 << 24);
}

// A square of clouds that repeats, with values around 0.5 and mostly within 0..1. The side is a power of two,
// and each octave is `roughness` times as strong as the one before. For g_free().
float *noise_clouds(uint32_t seed, int side, float roughness);

// Fills a picture of RGBA bytes with evenly distributed noise that has no low frequencies.
void noise_draw_blue(uint32_t seed, const Image *picture);
