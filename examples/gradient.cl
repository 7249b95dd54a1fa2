// The plainest kernel: it runs once for each pixel and writes red, green and blue, from 0 to 1.
//     runcl gradient.cl gradient.png
kernel void render(int width, int height, global float *out) {
    int i = get_global_id(0);
    float x = (i % width + 0.5f) / width, y = (i / width + 0.5f) / height;
    out[3 * i] = x;
    out[3 * i + 1] = y;
    out[3 * i + 2] = 1 - x;
}
