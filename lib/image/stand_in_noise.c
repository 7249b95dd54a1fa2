#include "image/stand_in_noise.h"

#include <string.h>

#define COARSEST_SIDE 4

#define BLUE_SIDE 256 // of the tile that is repeated
#define BLUE_COUNT ((size_t)BLUE_SIDE * BLUE_SIDE)
#define BLUE_ROUNDS 4
#define BLUE_BINS 4096

// Doubles a square that repeats, smoothly, and adds the next octave.
static float *refine(const float *coarse, int side, uint32_t seed, float strength) {
    const int half = side / 2;
    float *fine = g_new(float, (size_t)side *side);
    for (int y = 0; y < side; y++) {
        const float *near = coarse + (ptrdiff_t)(y / 2) * half;
        const float *far = coarse + (ptrdiff_t)((y / 2 + (y & 1 ? 1 : -1)) & (half - 1)) * half;
        for (int x = 0; x < side; x++) {
            const int other = (x / 2 + (x & 1 ? 1 : -1)) & (half - 1);
            fine[y * side + x] = (9 * near[x / 2] + 3 * (near[other] + far[x / 2]) + far[other]) / 16 +
                                 strength * (noise_uniform(seed + (uint32_t)side, x, y) - 0.5F);
        }
    }
    return fine;
}

float *noise_clouds(uint32_t seed, int side, float roughness) {
    float *clouds = g_new(float, (size_t)COARSEST_SIDE *COARSEST_SIDE);
    for (int i = 0; i < COARSEST_SIDE * COARSEST_SIDE; i++) clouds[i] = 0.5F;
    float strength = 0.7F;
    for (int next = 2 * COARSEST_SIDE; next <= side; next *= 2) {
        g_autofree float *coarse = clouds;
        clouds = refine(coarse, next, seed, strength);
        strength *= roughness;
    }
    return clouds;
}

// Takes from each value most of what it shares with its neighbours, and spreads the results evenly over 0..1.
static void sharpen(float *values) {
    g_autofree int *bins = g_new(int, BLUE_COUNT);
    int counts[BLUE_BINS] = {0};
    for (int y = 0; y < BLUE_SIDE; y++) {
        const float *above = values + (ptrdiff_t)((y - 1) & (BLUE_SIDE - 1)) * BLUE_SIDE;
        const float *row = values + (ptrdiff_t)y * BLUE_SIDE;
        const float *below = values + (ptrdiff_t)((y + 1) & (BLUE_SIDE - 1)) * BLUE_SIDE;
        for (int x = 0; x < BLUE_SIDE; x++) {
            const int left = (x - 1) & (BLUE_SIDE - 1);
            const int right = (x + 1) & (BLUE_SIDE - 1);
            const float sides = above[x] + below[x] + row[left] + row[right];
            const float corners = above[left] + above[right] + below[left] + below[right];
            const float sharp = row[x] - (4 * row[x] + 2 * sides + corners) / 16;
            bins[y * BLUE_SIDE + x] = (int)((sharp + 1) * (BLUE_BINS / 2.0F));
            counts[bins[y * BLUE_SIDE + x]]++;
        }
    }
    int ranks[BLUE_BINS] = {0};
    for (int bin = 1; bin < BLUE_BINS; bin++) ranks[bin] = ranks[bin - 1] + counts[bin - 1];
    for (size_t i = 0; i < BLUE_COUNT; i++) values[i] = (float)ranks[bins[i]]++ / BLUE_COUNT;
}

void noise_draw_blue(uint32_t seed, const Image *picture) {
    g_autofree float *values = g_new(float, BLUE_COUNT);
    for (int channel = 0; channel < 4; channel++) {
        for (size_t i = 0; i < BLUE_COUNT; i++) values[i] = noise_uniform(seed, (int)i, channel);
        for (int round = 0; round < BLUE_ROUNDS; round++) sharpen(values);
        for (int y = 0; y < picture->height; y++) {
            uint8_t *row = image_row(picture, y);
            for (int x = 0; x < picture->width; x++)
                row[4 * x + channel] = (uint8_t)(256 * values[y % BLUE_SIDE * BLUE_SIDE + x % BLUE_SIDE]);
        }
    }
}
