// Adds a batch of samples to each pixel's moments, laid out as image/moments.h says, and zeroes the samples'
// buffers for their next use. Batching lets the moments be read and written once for several samples.

// Kahan's sum: `low` keeps what `high` cannot, which is the whole of a late sample's small share.
static inline void add_exactly(float4 *high, float4 *low, float4 term) {
    float4 step = term + *low;
    float4 sum = *high + step;
    *low = step - (sum - *high);
    *high = sum;
}

kernel void fold(global FROM *s0, global FROM *s1, global FROM *s2, global FROM *s3, global FROM *s4,
                 global FROM *s5, global FROM *s6, global FROM *s7, global float4 *moments,
                 global uint *faults, int samples, int width, int height, int aa, int flip) {
    size_t i = get_global_id(0), pixels = (size_t)width * height;
    if (i >= pixels) return;
    uint x = (uint)i % width, y = (uint)i / width;
    size_t corner = ((size_t)(flip ? height - 1 - y : y) * width * aa + x) * aa;
    global uint *counts = (global uint *)(moments + 4 * pixels);
    float4 mean = moments[i], mean_low = moments[pixels + i];
    float4 squares = moments[2 * pixels + i], squares_low = moments[3 * pixels + i];
    uint count = counts[i], dropped = 0;
    global FROM *batch[] = {s0, s1, s2, s3, s4, s5, s6, s7};

    for (int s = 0; s < samples; s++) {
        float4 sum = 0;
        int good = 0;
        for (int row = 0; row < aa; row++) {
            for (int column = 0; column < aa; column++) {
                size_t at = corner + (size_t)row * width * aa + column;
                float4 value = load_pixel(batch[s], at);
#if PIXEL_SAMPLES == 4
                ((global FROM4 *)batch[s])[at] = 0;
#else
                for (int c = 0; c < PIXEL_SAMPLES; c++) batch[s][at * PIXEL_SAMPLES + c] = 0;
#endif
                if (!all(isfinite(value))) continue;
                sum += value;
                good++;
            }
        }
        dropped += aa * aa - good;
        if (good == 0) continue;
        // Welford's update.
        float4 distance = (good > 1 ? sum / (float)good : sum) - mean - mean_low;
        float4 share = distance * (1 / (float)++count);
        add_exactly(&mean, &mean_low, share);
        add_exactly(&squares, &squares_low, distance * (distance - share));
    }
    moments[i] = mean;
    moments[pixels + i] = mean_low;
    moments[2 * pixels + i] = squares;
    moments[3 * pixels + i] = squares_low;
    counts[i] = count;
    if (dropped) note_faults(faults, dropped, i);
}
