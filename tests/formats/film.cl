// Two flat halves. The left one's red counts the frames.
kernel void render(int width, int frame, global float3 *out) {
    int x = get_global_id(0), y = get_global_id(1);
    out[y * width + x] = (x < width / 2 ? (float3)(frame % 6 * 40, 60, 30) : (float3)(20, 180, 240)) / 255;
}
