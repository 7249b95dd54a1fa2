// The yardstick's plasma, moving.
kernel void render(int width, int height, float time, global float *out) {
    int i = get_global_id(0);
    float x = (float)(i % width) / height, y = (float)(i / width) / height;
    float v = sin(9 * x + time) + sin(7 * y + 2 * x - time) + sin(14 * hypot(x - .9f, y - .5f) + time);
    vstore3(.5f + .5f * sin(v + (float3)(0, 2.1f, 4.2f)), i, out);
}
