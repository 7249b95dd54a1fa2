// Hashes, two generators, and maps from uniform numbers to common distributions. Not for cryptography.
#pragma once

// One round of the 32-bit PCG (RXS M XS): a permutation that scatters neighbouring numbers.
static inline uint rc_hash(uint value) {
    uint state = value * 747796405u + 2891336453u;
    uint word = ((state >> ((state >> 28) + 4)) ^ state) * 277803737u;
    return (word >> 22) ^ word;
}

static inline uint rc_hash2(int2 cell) {
    return rc_hash((uint)cell.x + rc_hash((uint)cell.y));
}

static inline uint rc_hash3(int3 cell) {
    return rc_hash((uint)cell.x + rc_hash2(cell.yz));
}

// Random bits as a float that is at least 0 and less than 1.
static inline float rc_uniform(uint bits) {
    return (float)(int)(bits >> 8) * 0x1p-24f;
}

// O'Neill's PCG32 (XSH RR): the generator to take unless you need another.
typedef struct {
    ulong state, increment;
} rc_pcg;

static inline uint rc_pcg_uint(rc_pcg *rng) {
    ulong old = rng->state;
    rng->state = old * 6364136223846793005ul + rng->increment;
    uint word = (uint)(((old >> 18) ^ old) >> 27), turn = (uint)(old >> 59);
    return (word >> turn) | (word << ((32 - turn) & 31));
}

// Gives the same numbers as the reference implementation after pcg32_srandom(state, sequence).
static inline rc_pcg rc_pcg_reference(ulong state, ulong sequence) {
    rc_pcg rng;
    rng.increment = sequence << 1 | 1;
    rng.state = rng.increment + state;
    rc_pcg_uint(&rng);
    return rng;
}

// A generator for one stream, such as a pixel's index. PCG sequences that start from one state are
// correlated, so each stream's state is scrambled first (with the finaliser of SplitMix64).
static inline rc_pcg rc_pcg_new(ulong seed, ulong stream) {
    ulong state = seed + (stream + 1) * 0x9e3779b97f4a7c15ul;
    state = (state ^ (state >> 30)) * 0xbf58476d1ce4e5b9ul;
    state = (state ^ (state >> 27)) * 0x94d049bb133111ebul;
    return rc_pcg_reference(state ^ (state >> 31), stream);
}

// Thomas's MWC64X: one sequence of about 2^63 numbers, cut into streams that cannot overlap.
typedef struct {
    uint x, carry;
} rc_mwc;

#define RC__MWC_MULTIPLIER 4294883355ul
#define RC__MWC_MODULUS ((RC__MWC_MULTIPLIER << 32) - 1)

static inline uint rc_mwc_uint(rc_mwc *rng) {
    uint result = rng->x ^ rng->carry;
    ulong next = RC__MWC_MULTIPLIER * rng->x + rng->carry;
    rng->x = (uint)next;
    rng->carry = (uint)(next >> 32);
    return result;
}

// a * b modulo the modulus. 2^64 is congruent to a 49-bit number, so each fold shortens the high word.
static inline ulong rc__mwc_multiply(ulong a, ulong b) {
    const ulong fold = 0 - RC__MWC_MODULUS;
    ulong high = mul_hi(a, b), low = a * b;
    while (high) {
        ulong part = high * fold;
        low += part;
        high = mul_hi(high, fold) + (low < part ? 1 : 0);
    }
    return low >= RC__MWC_MODULUS ? low - RC__MWC_MODULUS : low;
}

static inline ulong rc__mwc_power(ulong base, ulong exponent) {
    ulong result = 1;
    for (; exponent; exponent >>= 1, base = rc__mwc_multiply(base, base))
        if (exponent & 1) result = rc__mwc_multiply(result, base);
    return result;
}

// Seen as the number x * multiplier + carry, a step of the generator is a product with the multiplier.
static inline rc_mwc rc__mwc_split(ulong number) {
    rc_mwc rng;
    rng.x = (uint)(number / RC__MWC_MULTIPLIER);
    rng.carry = (uint)(number - rng.x * RC__MWC_MULTIPLIER);
    return rng;
}

// Passes over `count` numbers, in time that grows with the logarithm of `count`.
static inline void rc_mwc_skip(rc_mwc *rng, ulong count) {
    ulong number = rng->x * RC__MWC_MULTIPLIER + rng->carry;
    *rng = rc__mwc_split(rc__mwc_multiply(number, rc__mwc_power(RC__MWC_MULTIPLIER, count)));
}

// The generator at place `offset + stream * gap` of the sequence: each stream owns `gap` numbers.
static inline rc_mwc rc_mwc_new(ulong offset, ulong stream, ulong gap) {
    const ulong origin = 4077358422479273989ul; // where the reference implementation starts
    ulong jump = rc__mwc_power(rc__mwc_power(RC__MWC_MULTIPLIER, gap), stream);
    rc_mwc rng = rc__mwc_split(rc__mwc_multiply(origin, jump));
    rc_mwc_skip(&rng, offset);
    return rng;
}

// The draws are separate statements, because compilers evaluate a vector's parts in different orders.
#define RC__DRAWS(Generator, next, below, one, two, three)                                                   \
    static inline uint below(Generator *rng, uint limit) {                                                   \
        return mul_hi(next(rng), limit);                                                                     \
    }                                                                                                        \
    static inline float one(Generator *rng) {                                                                \
        return rc_uniform(next(rng));                                                                        \
    }                                                                                                        \
    static inline float2 two(Generator *rng) {                                                               \
        float first = one(rng);                                                                              \
        return (float2)(first, one(rng));                                                                    \
    }                                                                                                        \
    static inline float3 three(Generator *rng) {                                                             \
        float2 first = two(rng);                                                                             \
        return (float3)(first, one(rng));                                                                    \
    }

// An integer below `limit`; one, two or three floats that are at least 0 and less than 1.
RC__DRAWS(rc_pcg, rc_pcg_uint, rc_pcg_below, rc_pcg_float, rc_pcg_float2, rc_pcg_float3)
RC__DRAWS(rc_mwc, rc_mwc_uint, rc_mwc_below, rc_mwc_float, rc_mwc_float2, rc_mwc_float3)

// The rest turns two uniform numbers `u`, from any generator, into a sample. Axes have length 1.

static inline float2 rc__polar(float radius, float turns) {
    return radius * (float2)(cospi(2 * turns), sinpi(2 * turns));
}

// Two independent normal numbers of mean 0 and deviation 1 (Box and Muller).
static inline float2 rc_sample_normal(float2 u) {
    return rc__polar(sqrt(fmax(-2 * log(1 - u.x), 0.0f)), u.y);
}

// Uniform inside the unit circle.
static inline float2 rc_sample_disk(float2 u) {
    return rc__polar(sqrt(u.x), u.y);
}

// Turns `v` so that its z axis lies along `axis` (the basis of Duff and others, 2017).
static inline float3 rc_orient(float3 v, float3 axis) {
    float side = axis.z < 0 ? -1.0f : 1.0f, a = -1 / (side + axis.z), b = axis.x * axis.y * a;
    float3 tangent = (float3)(1 + side * axis.x * axis.x * a, side * b, -side * axis.x);
    float3 bitangent = (float3)(b, side + axis.y * axis.y * a, -axis.y);
    return v.x * tangent + v.y * bitangent + v.z * axis;
}

// Uniform among the directions whose cosine with `axis` is at least `min_cosine`.
static inline float3 rc_sample_cone(float2 u, float3 axis, float min_cosine) {
    float drop = u.x * (1 - min_cosine);
    return rc_orient((float3)(rc__polar(sqrt(drop * (2 - drop)), u.y), 1 - drop), axis);
}

// Uniform among all directions.
static inline float3 rc_sample_sphere(float2 u) {
    return rc_sample_cone(u, (float3)(0, 0, 1), -1);
}

// Uniform among the directions on the side of `axis`.
static inline float3 rc_sample_hemisphere(float2 u, float3 axis) {
    return rc_sample_cone(u, axis, 0);
}

// On the side of `axis`, with a density of cosine / pi: the bounce off a matte surface.
static inline float3 rc_sample_cosine(float2 u, float3 axis) {
    return rc_orient((float3)(rc_sample_disk(u), sqrt(1 - u.x)), axis);
}
