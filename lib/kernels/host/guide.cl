// Adds one sample of a buffer to the sums that guide the denoiser. The fourth number counts the finite
// values.
kernel void guide(global const FROM *pixels, global float4 *sums, int width, int height, int aa, int flip,
                  int is_first) {
    uint i = get_global_id(0);
    if (i >= (uint)width * height) return;
    uint x = i % width, y = flip ? height - 1 - i / width : i / width;
    float4 sum = is_first ? 0 : sums[i];
    for (int row = 0; row < aa; row++) {
        for (int column = 0; column < aa; column++) {
            float4 value = load_pixel(pixels, ((size_t)y * aa + row) * width * aa + x * aa + column);
            if (CHANNELS == 1) value.yz = value.x;
            if (all(isfinite(value.xyz))) sum += (float4)(value.xyz, 1);
        }
    }
    sums[i] = sum;
}
