// Adds a batch of samples to each pixel's stats, laid out as image/stats.h says, and zeroes the samples'
// buffers for their next use. Batching lets the stats be read and written once for several samples.

// Kahan's sum: `low` keeps what `high` cannot, which is the whole of a late sample's small share.
static inline void add_exactly(float4 *high, float4 *low, float4 term) {
    float4 step = term + *low;
    float4 sum = *high + step;
    *low = step - (sum - *high);
    *high = sum;
}

// Keeps the hue. A limit of 0 is none.
static inline float4 limit_brightness(float4 value, float limit) {
    float largest = value.x > value.y ? value.x : value.y;
    largest = largest > value.z ? largest : value.z;
    return limit > 0 && largest > limit ? (float4)(value.xyz / largest * limit, value.w) : value;
}

// The mean of a pixel's AA x AA finite values, which it zeroes; NaN if there is none.
static inline float4 take_sample(global FROM *pixels, size_t corner, size_t row_pixels, float limit,
                                 uint *dropped) {
    float4 sum = 0;
    int good = 0;
    for (int row = 0; row < AA; row++) {
        for (int column = 0; column < AA; column++) {
            size_t at = corner + row * row_pixels + column;
            float4 value = load_pixel(pixels, at);
#if PIXEL_SAMPLES == 4
            ((global FROM4 *)pixels)[at] = 0;
#else
            for (int c = 0; c < PIXEL_SAMPLES; c++) pixels[at * PIXEL_SAMPLES + c] = 0;
#endif
            bool is_good = all(isfinite(value));
            sum += is_good ? limit_brightness(value, limit) : 0;
            good += is_good;
        }
    }
    *dropped += AA * AA - good;
    if (good == 0) return NAN;
    return good > 1 ? sum / (float)good : sum;
}

// The host defines AA and BATCH, the most samples at a time. Unrolled, the loads of a whole batch can be in
// flight at once.
kernel void fold(global FROM *restrict s0, global FROM *restrict s1, global FROM *restrict s2,
                 global FROM *restrict s3, global FROM *restrict s4, global FROM *restrict s5,
                 global FROM *restrict s6, global FROM *restrict s7, global float4 *restrict stats,
                 global uint *restrict faults, int samples, int width, int height, int flip, float limit) {
    size_t i = get_global_id(0), pixels = (size_t)width * height;
    if (i >= pixels) return;
    uint x = (uint)i % width, y = (uint)i / width;
    size_t corner = ((size_t)(flip ? height - 1 - y : y) * width * AA + x) * AA;
    global uint *counts = (global uint *)(stats + 4 * pixels);
    float4 mean = stats[i], mean_low = stats[pixels + i];
    float4 squares = stats[2 * pixels + i], squares_low = stats[3 * pixels + i];
    uint count = counts[i], dropped = 0;

#define TAKE(n)                                                                                              \
    (n < BATCH && n < samples ? take_sample(s##n, corner, (size_t)width * AA, limit, &dropped) : (float4)NAN)
    float4 values[] = {TAKE(0), TAKE(1), TAKE(2), TAKE(3), TAKE(4), TAKE(5), TAKE(6), TAKE(7)};
#pragma unroll
    for (int s = 0; s < BATCH; s++) {
        if (isnan(values[s].x)) continue;
        // Welford's update.
        float4 distance = values[s] - mean - mean_low;
        float4 share = distance * (1 / (float)++count);
        add_exactly(&mean, &mean_low, share);
        add_exactly(&squares, &squares_low, distance * (distance - share));
    }
    stats[i] = mean;
    stats[pixels + i] = mean_low;
    stats[2 * pixels + i] = squares;
    stats[3 * pixels + i] = squares_low;
    counts[i] = count;
    if (dropped) note_faults(faults, dropped, i);
}
