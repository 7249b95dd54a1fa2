// Choosing among many things by their weights, for <runcl/sky.h> and <runcl/lamps.h>. A table holds running
// sums, as integers so that they are exact.
#pragma once

// After n rounds, each place holds the sum of the 2^n weights up to it.
static inline void rc__sum_odds(global const ulong *before, global ulong *after, int round) {
    int i = get_global_id(0), back = i - (1 << round);
    after[i] = before[i] + (back >= 0 ? before[back] : 0);
}

// The last sum is not 0.
static inline int rc__choose(global const ulong *odds, int count, uint bits) {
    ulong drawn = mul_hi(odds[count - 1], (ulong)bits << 32);
    int low = 0, high = count - 1;
    while (low < high) {
        int middle = (low + high) / 2;
        bool is_later = odds[middle] <= drawn;
        low = is_later ? middle + 1 : low;
        high = is_later ? high : middle;
    }
    return low;
}

static inline float rc__chance_of(global const ulong *odds, int count, int i) {
    ulong weight = odds[i] - (i ? odds[i - 1] : 0);
    return weight ? (float)weight / (float)odds[count - 1] : 0;
}

// 32 bits whose first 24 are those of one uniform number, and whose last come from another.
static inline uint rc__bits_of(float choice, float other) {
    return (uint)(choice * 0x1p24f) << 8 | ((uint)(other * 0x1p24f) & 255);
}
