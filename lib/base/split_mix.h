// SplitMix64, as a way to mix numbers into a state. Stored files depend on these very results.
#pragma once

#include <stdint.h>

#define SPLIT_MIX_STEP 0x9e3779b97f4a7c15U

static inline uint64_t split_mix(uint64_t state, uint64_t ingredient) {
    state += ingredient + SPLIT_MIX_STEP;
    state = (state ^ (state >> 30)) * 0xbf58476d1ce4e5b9U;
    state = (state ^ (state >> 27)) * 0x94d049bb133111ebU;
    return state ^ (state >> 31);
}
