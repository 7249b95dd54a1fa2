// Numbers that cover their range more evenly than chance does, so that a mean converges sooner: Sobol's first
// two dimensions, with Owen's scrambling by a hash, after Burley (2020). Each pair has an order of its own.
#pragma once
#include <runcl/random.h>

typedef struct {
    uint sample, key;
} rc_sobol;

// The first two are the built-ins of those names. `stream` is the pixel's index, or the like.
static inline rc_sobol rc_sobol_new(int sample, uint frame_seed, uint stream) {
    rc_sobol numbers;
    numbers.sample = (uint)sample;
    numbers.key = rc_hash(rc_hash(stream) ^ frame_seed);
    return numbers;
}

static inline uint rc__reverse_bits(uint x) {
    x = (x & 0x55555555u) << 1 | (x >> 1 & 0x55555555u);
    x = (x & 0x33333333u) << 2 | (x >> 2 & 0x33333333u);
    x = (x & 0x0f0f0f0fu) << 4 | (x >> 4 & 0x0f0f0f0fu);
    x = (x & 0x00ff00ffu) << 8 | (x >> 8 & 0x00ff00ffu);
    return x << 16 | x >> 16;
}

// Flips each bit by a hash of those below it. The factors are Laine and Karras's.
static inline uint rc__scramble(uint x, uint key) {
    x += key;
    x ^= x * 0x6c50b47cu;
    x ^= x * 0xb82f1e52u;
    x ^= x * 0xc7afe638u;
    return x ^ x * 0x8d22f6e6u;
}

// Two floats that are at least 0 and less than 1. Over 2^n samples, the pairs of one call fall one into each
// cell of any grid of 2^n cells.
static inline float2 rc_sobol_float2(rc_sobol *numbers) {
    uint key = rc_hash(numbers->key += 0x9e3779b9u);
    uint x = rc__reverse_bits(rc__scramble(rc__reverse_bits(numbers->sample), key));
    // The second dimension is the first times Pascal's triangle, modulo 2.
    uint y = x ^ (x & 0xaaaaaaaau) >> 1;
    y ^= (y & 0xccccccccu) >> 2;
    y ^= (y & 0xf0f0f0f0u) >> 4;
    y ^= (y & 0xff00ff00u) >> 8;
    y ^= y >> 16;
    return (float2)(rc_uniform(rc__reverse_bits(rc__scramble(x, rc_hash(key + 1)))),
                    rc_uniform(rc__reverse_bits(rc__scramble(y, rc_hash(key + 2)))));
}

static inline float rc_sobol_float(rc_sobol *numbers) {
    return rc_sobol_float2(numbers).x;
}
