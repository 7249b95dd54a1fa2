// The mean of a square of one sample's pixels, which are counted in the kernel's own order of rows.
kernel void peek(global const FROM *pixels, global float4 *mean, int width, int left, int top, int side) {
    float4 sum = 0;
    for (int y = top; y < top + side; y++)
        for (int x = left; x < left + side; x++) sum += load_pixel(pixels, (size_t)y * width + x);
    *mean = sum / (float)(side * side);
}
