// The inner loops of conversion, over runs of components. They use AVX2 where the processor has it.
#pragma once

#include "image/tone.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// A tone curve as a table over the floats from 2^-13 (black on every curve) to 2^9 (white). Each entry covers
// the floats that share their upper 16 bits, among which the 8-bit level rises at most once.
#define TONE_TABLE_ENTRIES (22 * 128 + 1)

typedef struct {
    float gain;
    ToneCurve curve;
    uint32_t table[TONE_TABLE_ENTRIES]; // adding a float's lower 16 bits leaves its level in the upper 16
} ByteTone;

void byte_tone_init(ByteTone *tone, float gain, ToneCurve curve);

// Tones, clamps and rounds. Returns whether there was a NaN.
bool components_to_bytes(const float *from, uint8_t *to, size_t count, const ByteTone *tone);

bool components_have_nan(const float *components, size_t count);

// How 16 bytes of whole pixels are rearranged into 16 others.
typedef struct {
    size_t pixels;
    size_t from_pixel_bytes, to_pixel_bytes;
    uint8_t source[16]; // the byte to take, or SHUFFLE_NOTHING
    uint8_t fill[16];   // the value of a byte that takes nothing
} Shuffle;

#define SHUFFLE_NOTHING 0x80

// Reads no byte past the last one that the last pixel takes.
void components_shuffle(const uint8_t *from, uint8_t *to, size_t pixels, const Shuffle *shuffle);
