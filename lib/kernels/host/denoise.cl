// The kernels of --denoise. In each round, pixels that look alike exchange light. What one gives the other
// gets, so the picture's mean stays. Whether they look alike is judged against their variance, so the filter
// fades as that shrinks. Light is divided by the albedo meanwhile, which keeps textures sharp.
//
// Each buffer holds planes of one value for each pixel:
//     guides    the albedo, and the normal
//     lights    the light, and its variance
//     surveys   a steadier variance; the mean light around the pixel, and its variance
//     weights   of the pixel's links to its PARTNERS later partners

#define PARTNERS 12      // half of the other pixels in a grid of 5x5
#define OWN_WEIGHT 1.0f  // beside those that nearness() gives
#define DARKEST 0.03f    // is added to the albedo
#define OUTLIER 8.0f     // times its dimmest neighbour, a pixel is too bright to share all of its light
#define WHITE_LIGHT 2.0f // which a pixel may always share

#define INLINE static inline __attribute__((always_inline))

INLINE float sum_of(float4 v) {
    return v.x + v.y + v.z + v.w;
}

INLINE float most(float a, float b) {
    return a > b ? a : b;
}

INLINE float brightness(float4 v) {
    return most(v.x, most(v.y, v.z));
}

INLINE bool is_inside(int x, int y, int width, int height) {
    return (uint)x < (uint)width && (uint)y < (uint)height;
}

// The partners follow the middle of the grid, in reading order.
INLINE int2 partner_offset(int partner) {
    return (int2)((partner + 13) % 5 - 2, (partner + 13) / 5 - 2);
}

INLINE float nearness(int offset) {
    if (offset == 0) return 1;
    return offset * offset == 1 ? 0.72f : 0.3f;
}

INLINE float guide_distance(global const float4 *guides, size_t plane, size_t p, size_t q) {
    float4 albedo = guides[p] - guides[q], normal = guides[plane + p] - guides[plane + q];
    return 10 * sum_of(albedo * albedo) + 20 * sum_of(normal * normal);
}

// By how much the squared difference exceeds what noise explains, in variances.
INLINE float surprise(float4 difference, float4 variance, float channels) {
    return most(sum_of(native_divide(difference * difference, variance + 1e-30f)) / channels - 2, 0);
}

// The share of a pixel's light that may spread. The rim of a lamp is noisy, and would otherwise make a halo.
INLINE float share_to_spread(global const float4 *means, int x, int y, int width, int height) {
    float own = brightness(means[(size_t)y * width + x]);
    if (!(own > WHITE_LIGHT)) return 1;
    float dimmest = own;
    for (int row = y - 1; row <= y + 1; row++)
        for (int column = x - 1; column <= x + 1; column++)
            if (is_inside(column, row, width, height))
                dimmest = fmin(dimmest, brightness(means[(size_t)row * width + column]));
    return fmin(fmax(WHITE_LIGHT, OUTLIER * dimmest) / own, 1.0f);
}

// The result starts as the light that stays where it is.
kernel void begin_denoising(global const float4 *stats, global const float4 *albedo_sums,
                            global const float4 *normal_sums, global float4 *guides, global float4 *lights,
                            global float4 *result, int width, int height, int channels, int round) {
    size_t p = get_global_id(0), plane = (size_t)width * height;
    if (p >= plane) return;
    float4 albedo = albedo_sums[p], normal = normal_sums[p];
    albedo = albedo.w > 0 ? (float4)(clamp(albedo.xyz / albedo.w, 0.0f, 1e4f) + DARKEST, 1) : (float4)1;
    if (channels == 1) albedo.xyz = (albedo.x + albedo.y + albedo.z) / 3;
    guides[p] = albedo;
    guides[plane + p] = (float4)(normal.w > 0 ? clamp(normal.xyz / normal.w, -1e4f, 1e4f) : (float3)0, 0);

    float count = ((global const uint *)(stats + 4 * plane))[p];
    float4 share =
        (float4)((float3)share_to_spread(stats, (uint)p % width, (uint)p / width, width, height), 1);
    float4 variance = count > 1 ? stats[2 * plane + p] / (count * (count - 1)) : (float4)0;
    lights[p] = stats[p] * share / albedo;
    lights[plane + p] = clamp(variance * (share / albedo) * (share / albedo), 0.0f, 1e30f);
    result[p] = stats[p] * (1 - share);
}

// Few samples tell a pixel's own variance badly, so its neighbours on the same surface have a say.
kernel void survey(global const float4 *guides, global const float4 *lights, global float4 *surveys,
                   int width, int height, int channels, int round) {
    size_t p = get_global_id(0), plane = (size_t)width * height;
    if (p >= plane) return;
    int x = (uint)p % width, y = (uint)p / width;
    float4 light = 0, variance = 0;
    float total = 0;
#pragma unroll
    for (int i = 0; i < 9; i++) {
        if (!is_inside(x + i % 3 - 1, y + i / 3 - 1, width, height)) continue;
        size_t q = p + (i / 3 - 1) * width + i % 3 - 1;
        float weight = native_recip(1 + guide_distance(guides, plane, p, q));
        light += weight * lights[q], variance += weight * lights[plane + q], total += weight;
    }
    light /= total, variance /= total;
    surveys[p] = 0.6f * lights[plane + p] + 0.4f * variance;
    surveys[plane + p] = light;
    surveys[2 * plane + p] = variance / (round == 0 ? total : 2); // after a round, neighbours err alike
}

// Each round's partners are twice as far away as those of the last, and must be more alike.
kernel void weigh(global const float4 *guides, global const float4 *lights, global const float4 *surveys,
                  global float *weights, int width, int height, int channels, int round) {
    size_t p = get_global_id(0), plane = (size_t)width * height;
    if (p >= plane) return;
    int x = (uint)p % width, y = (uint)p / width;
    float strictness = native_exp2(1.15f * round) / 30;
#pragma unroll
    for (int partner = 0; partner < PARTNERS; partner++) {
        int2 offset = partner_offset(partner), step = offset * (1 << round);
        float weight = 0;
        if (is_inside(x + step.x, y + step.y, width, height)) {
            size_t q = p + step.y * width + step.x;
            float distance = guide_distance(guides, plane, p, q) +
                             strictness * surprise(lights[p] - lights[q], surveys[p] + surveys[q], channels) +
                             surprise(surveys[plane + p] - surveys[plane + q],
                                      surveys[2 * plane + p] + surveys[2 * plane + q], channels) /
                                 2;
            float likeness = distance < 1e6f ? native_recip(1 + distance / 4) : 0;
            weight = nearness(offset.x) * nearness(offset.y) * (likeness * likeness) * (likeness * likeness);
        }
        weights[partner * plane + p] = weight;
    }
}

// Leaves 1 over the sum of each pixel's weights.
kernel void total_weights(global const float *weights, global float *scales, int width, int height,
                          int channels, int round) {
    size_t p = get_global_id(0), plane = (size_t)width * height;
    if (p >= plane) return;
    int x = (uint)p % width, y = (uint)p / width;
    float total = OWN_WEIGHT;
#pragma unroll
    for (int partner = 0; partner < PARTNERS; partner++) {
        int2 step = partner_offset(partner) * (1 << round);
        total += weights[partner * plane + p];
        if (is_inside(x - step.x, y - step.y, width, height))
            total += weights[partner * plane + p - step.y * width - step.x];
    }
    scales[p] = 1 / total;
}

// Both ends of a link take the lesser scale and the lesser albedo, so that they agree on what passes.
kernel void exchange(global const float4 *guides, global const float4 *lights, global const float *weights,
                     global const float *scales, global float4 *next, int width, int height, int channels,
                     int round) {
    size_t p = get_global_id(0), plane = (size_t)width * height;
    if (p >= plane) return;
    int x = (uint)p % width, y = (uint)p / width;
    float4 albedo = guides[p], inverse = 1 / albedo, own = lights[p], gain = 0, variance = 0, kept = 1;
    float scale = scales[p];
#pragma unroll
    for (int link = 0; link < 2 * PARTNERS; link++) {
        int2 step = partner_offset(link / 2) * (link % 2 ? -1 : 1) * (1 << round);
        if (!is_inside(x + step.x, y + step.y, width, height)) continue;
        size_t q = p + step.y * width + step.x;
        float weight = weights[link / 2 * plane + (link % 2 ? q : p)] * -most(-scale, -scales[q]);
        float4 other = guides[q], share = weight * (other < albedo ? other : albedo) * inverse;
        gain += share * (lights[q] - own), variance += share * share * lights[plane + q], kept -= share;
    }
    next[p] = own + gain;
    next[plane + p] = variance + kept * kept * lights[plane + p];
}

kernel void end_denoising(global const float4 *guides, global const float4 *lights, global float4 *result,
                          int width, int height, int channels, int round) {
    size_t p = get_global_id(0);
    if (p < (size_t)width * height) result[p] += lights[p] * guides[p];
}
