// The lightest kernel: all that is left to time is the host.
kernel void render(int width, int height, global float *out) {
    int i = get_global_id(0);
    if (i >= width * height) return;
    out[3 * i] = (float)(i % width) / width;
    out[3 * i + 1] = (float)(i / width) / height;
    out[3 * i + 2] = 0.25f;
}
