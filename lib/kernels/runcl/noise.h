// Noise with features about 1 apart. It depends on the point alone: for another pattern, move the point.
#pragma once
#include <runcl/random.h>

// Perlin's quintic: flat to the second derivative at 0 and 1, so that the lattice does not show.
static inline float rc__fade(float t) {
    return t * t * t * (t * (t * 6 - 15) + 10);
}

// Three numbers strictly inside 0..1, from ten bits each.
static inline float3 rc__scatter(uint bits) {
    int3 parts = (int3)((int)(bits & 1023), (int)(bits >> 10 & 1023), (int)(bits >> 20 & 1023));
    return (convert_float3(parts) + 0.5f) / 1024;
}

// What a lattice point adds at `offset` from itself: a random height, or a random slope.
static inline float rc__height(uint bits, float3 offset) {
    (void)offset;
    return 2 * rc_uniform(bits) - 1;
}

static inline float rc__slope(uint bits, float3 offset) {
    float3 gradient = rc__scatter(bits) - 0.5f;
    return dot(gradient, offset) * rsqrt(dot(gradient, gradient));
}

static inline float rc__flat_slope(uint bits, float3 offset) {
    float2 gradient = rc__scatter(bits).xy - 0.5f;
    return dot(gradient, offset.xy) * rsqrt(dot(gradient, gradient));
}

// Blends the four corners of one square of the lattice; `layer` tells the squares of a 3D lattice apart.
#define RC__NOISE_SQUARE(name, corner)                                                                       \
    static inline float name(float2 p, uint layer, float z) {                                                \
        float2 base = floor(p);                                                                              \
        float3 f = (float3)(p - base, z);                                                                    \
        uint x = (uint)(int)base.x, y = (uint)(int)base.y + layer;                                           \
        uint low = x + rc_hash(y), high = x + rc_hash(y + 1);                                                \
        float a = corner(rc_hash(low), f), b = corner(rc_hash(low + 1), f - (float3)(1, 0, 0));              \
        f.y -= 1;                                                                                            \
        float c = corner(rc_hash(high), f), d = corner(rc_hash(high + 1), f - (float3)(1, 0, 0));            \
        return mix(mix(a, b, rc__fade(f.x)), mix(c, d, rc__fade(f.x)), rc__fade(p.y - base.y));              \
    }

RC__NOISE_SQUARE(rc__height_square, rc__height)
RC__NOISE_SQUARE(rc__slope_square, rc__slope)
RC__NOISE_SQUARE(rc__flat_slope_square, rc__flat_slope)

#define RC__NOISE_CUBE(name, square)                                                                         \
    static inline float name(float3 p) {                                                                     \
        float base = floor(p.z), f = p.z - base;                                                             \
        uint z = (uint)(int)base;                                                                            \
        return mix(square(p.xy, rc_hash(z), f), square(p.xy, rc_hash(z + 1), f - 1), rc__fade(f));           \
    }

RC__NOISE_CUBE(rc__height_cube, rc__height_square)
RC__NOISE_CUBE(rc__slope_cube, rc__slope_square)

// Random heights at whole coordinates, smoothly joined: -1..1.
static inline float rc_value_noise2(float2 p) {
    return rc__height_square(p, 0, 0);
}

static inline float rc_value_noise3(float3 p) {
    return rc__height_cube(p);
}

// Perlin's noise: -1..1, and 0 at whole coordinates. Unit slopes reach sqrt(dimensions) / 2 at most.
static inline float rc_gradient_noise2(float2 p) {
    return M_SQRT2_F * rc__flat_slope_square(p, 0, 0);
}

static inline float rc_gradient_noise3(float3 p) {
    return 1.1547005f * rc__slope_cube(p);
}

// Each octave is moved as well as doubled, or all would be 0 at the same points.
#define RC__FBM(name, Point, noise)                                                                          \
    static inline float name(Point p, int octaves, float gain) {                                             \
        float sum = 0, total = 0, weight = 1;                                                                \
        for (int octave = 0; octave < octaves; octave++, weight *= gain, p = 2 * p + 17.37f) {               \
            sum += weight * noise(p);                                                                        \
            total += weight;                                                                                 \
        }                                                                                                    \
        return total > 0 ? sum / total : 0;                                                                  \
    }

// Octaves of gradient noise, each twice as fine as the last and `gain` (try 0.5) times as strong: -1..1.
RC__FBM(rc_fbm2, float2, rc_gradient_noise2)
RC__FBM(rc_fbm3, float3, rc_gradient_noise3)

// Worley's noise: every cell of the lattice holds one random point.
typedef struct {
    float nearest, second; // the distances to the two nearest points
    uint id;               // random bits that belong to the nearest
} rc_cell;

// Step 0, 1, 2, 3, 4 of a search goes to cell 0, -1, 1, -2, 2: near ones first rule out most far ones.
static inline int rc__outwards(int visit) {
    return visit & 1 ? -(visit + 1) / 2 : visit / 2;
}

// The squared distance along one axis, from `f` in cell 0 to the nearest edge of `cell`.
static inline float rc__cell_gap(int cell, float f) {
    float gap = cell > 0 ? cell - f : cell < 0 ? f - cell - 1 : 0;
    return gap * gap;
}

// Searches one layer of cells, `dz` from the point's own. Distances in `best` are squared.
static inline rc_cell rc__cell_layer(rc_cell best, float3 p, int dz, bool flat) {
    float3 base = floor(p), f = p - base;
    int3 home = convert_int3(base);
    for (int j = 0; j < 5; j++) {
        int dy = rc__outwards(j);
        float gap = rc__cell_gap(dz, f.z) + rc__cell_gap(dy, f.y);
        for (int i = 0; i < 5 && gap < best.second; i++) {
            int3 cell = (int3)(rc__outwards(i), dy, dz);
            if (gap + rc__cell_gap(cell.x, f.x) >= best.second) continue;
            uint bits = flat ? rc_hash2((home + cell).xy) : rc_hash3(home + cell);
            float3 to = convert_float3(cell) + rc__scatter(bits) - f;
            float squared = to.x * to.x + to.y * to.y + (flat ? 0 : to.z * to.z);
            best.second = fmin(best.second, fmax(best.nearest, squared));
            if (squared < best.nearest) best.nearest = squared, best.id = bits;
        }
    }
    return best;
}

static inline rc_cell rc__cellular(float3 p, int layers) {
    rc_cell best = {MAXFLOAT, MAXFLOAT, 0};
    for (int k = 0; k < layers; k++) best = rc__cell_layer(best, p, rc__outwards(k), layers == 1);
    best.nearest = sqrt(best.nearest);
    best.second = sqrt(best.second);
    best.id = rc_hash(best.id);
    return best;
}

static inline rc_cell rc_cellular2(float2 p) {
    return rc__cellular((float3)(p, 0), 1);
}

static inline rc_cell rc_cellular3(float3 p) {
    return rc__cellular(p, 5);
}
