#include "expect.h"
#include <runcl/noise.h>

static float3 anywhere(rc_pcg *rng) {
    return 100 * rc_pcg_float3(rng) - 50;
}

static float smooth_noise(int kind, float3 p) {
    if (kind == 0) return rc_value_noise2(p.xy);
    if (kind == 1) return rc_value_noise3(p);
    return kind == 2 ? rc_gradient_noise2(p.xy) : rc_gradient_noise3(p);
}

// The textbook form: a sum over the corners of the cell, each weighted by a product of quintics.
static float by_corners(int kind, float3 p) {
    bool flat = kind % 2 == 0;
    if (flat) p.z = 0;
    float sum = 0;
    for (int i = 0; i < (flat ? 4 : 8); i++) {
        float3 corner = floor(p) + V3(i & 1, i >> 1 & 1, i >> 2), t = 1 - fabs(p - corner);
        float3 weight = 6 * t * t * t * t * t - 15 * t * t * t * t + 10 * t * t * t;
        int3 cell = convert_int3(corner);
        uint bits = flat ? rc_hash2(cell.xy) : rc_hash3(cell);
        float3 slope = normalize((rc__scatter(bits) - 0.5f) * V3(1, 1, !flat));
        float part = kind < 2 ? bits / 0x1p31f - 1 : dot(slope, p - corner) * 2 / sqrt(flat ? 2.0f : 3.0f);
        sum += weight.x * weight.y * weight.z * part;
    }
    return sum;
}

static void check_smooth_noise(Log *results) {
    rc_pcg rng = rc_pcg_new(0, 0);
    for (int kind = 0; kind < 4; kind++) {
        float error = 0, peak = 0, sum = 0;
        for (int i = 0; i < 4000; i++) {
            float3 p = anywhere(&rng);
            float value = smooth_noise(kind, p);
            error = fmax(error, fabs(value - by_corners(kind, p)));
            peak = fmax(peak, fabs(value));
            sum += value;
        }
        WITHIN(error, 0, 2e-5f);
        WITHIN(peak, 0.8f, 0.2f);
        WITHIN(sum / 4000, 0, 0.04f);
        if (kind >= 2) NEAR(smooth_noise(kind, V3(-3, 5, 2)), 0);
    }
    float3 p = V3(0.3f, -1.6f, 2.2f), finer = 2 * p + 17.37f;
    NEAR(rc_fbm2(p.xy, 2, 0.25f), 0.8f * smooth_noise(2, p) + 0.2f * smooth_noise(2, finer));
    NEAR(rc_fbm3(p, 2, 0.25f), 0.8f * smooth_noise(3, p) + 0.2f * smooth_noise(3, finer));
    NEAR(rc_fbm2(p.xy, 0, 0.5f), 0);
}

// Looks at every cell within three steps.
static rc_cell by_brute_force(float3 p, bool flat) {
    rc_cell best = {9, 9, 0};
    for (int i = 0; i < (flat ? 49 : 343); i++) {
        int3 cell = convert_int3(floor(p)) + (int3)(i % 7, i / 7 % 7, i / 49) - 3;
        uint bits = flat ? rc_hash2(cell.xy) : rc_hash3(cell);
        float gap = length((convert_float3(cell) + rc__scatter(bits) - p) * V3(1, 1, !flat));
        if (gap < best.nearest) {
            rc_cell nearer = {gap, best.nearest, rc_hash(bits)};
            best = nearer;
        } else if (gap < best.second) {
            best.second = gap;
        }
    }
    return best;
}

static void check_cellular_noise(Log *results) {
    rc_pcg rng = rc_pcg_new(0, 0);
    for (int flat = 0; flat < 2; flat++) {
        float3 error = 0;
        for (int i = 0; i < 1000; i++) {
            float3 p = anywhere(&rng);
            rc_cell got = flat ? rc_cellular2(p.xy) : rc_cellular3(p), wanted = by_brute_force(p, flat);
            float3 gap = V3(got.nearest - wanted.nearest, got.second - wanted.second, got.id != wanted.id);
            error = fmax(error, fabs(gap));
        }
        NEAR3(error, V3(0, 0, 0));
    }
}
