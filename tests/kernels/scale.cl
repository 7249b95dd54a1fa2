// For the tests of warm devices, several devices, bands and shards. Choose with --kernel.

static float uniform(uint seed, uint pixel) {
    uint bits = (seed ^ pixel * 0x9e3779b9u) * 0x85ebca6bu;
    bits = (bits ^ bits >> 15) * 0xc2b2ae35u;
    return (bits >> 8) * 0x1p-24f;
}

// Red tells the frame, green the sample, and blue is noise.
kernel void render(global float *out, int frame, int sample, uint seed) {
    vstore3((float3)(frame / 255.f, sample, uniform(seed, get_global_id(0))), get_global_id(0), out);
}

kernel void count_up(global float *tally) {
    tally[get_global_id(0)] += 1;
}

kernel void show_tally(global float *out, global const float *tally) {
    vstore3((float3)(tally[get_global_id(0)] / 255), get_global_id(0), out);
}

// Sample N is N, by way of state.
kernel void own_tally(global float *out, global float *tally) {
    vstore3((float3)(tally[get_global_id(0)]++), get_global_id(0), out);
}

kernel void plane(global float4 *out) {
    size_t x = get_global_id(0), y = get_global_id(1), width = get_global_size(0);
    out[y * width + x] = (float4)((float)x / width, (float)y / get_global_size(1), get_group_id(1) % 2, 1);
}
