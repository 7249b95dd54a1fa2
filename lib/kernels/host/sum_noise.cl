// Sums, over a run of pixels each, what moments_noise() sums on the host: the variance of the mean, and its
// size.
kernel void sum_noise(global const float4 *stats, global float2 *sums, int pixels, int run) {
    size_t first = get_global_id(0) * run, end = min(first + run, (size_t)pixels);
    if (first >= end) return;
    global const uint *counts = (global const uint *)(stats + 4 * (size_t)pixels);
    float2 sum = 0;
    for (size_t i = first; i < end; i++) {
        float count = counts[i];
        float4 squares = stats[2 * (size_t)pixels + i], size = fabs(stats[i]);
        if (count > 1) sum.x += (squares.x + squares.y + squares.z) / (count * (count - 1));
        sum.y += size.x + size.y + size.z;
    }
    sums[get_global_id(0)] = sum;
}
