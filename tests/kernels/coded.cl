// Flat colour, a ramp, tiles and noise side by side, each with other bytes. Every value is a whole level of
// 255.

kernel void render(int width, int height, int frame, global float4 *out) {
    int x = get_global_id(0), y = get_global_id(1);
    uint noise = (x * 73856093u ^ y * 19349663u) * 2654435761u >> 8;
    uint4 parts[] = {(uint4)(200, 60, 30, 255), (uint4)(x, y, x + y, 255 - y), (uint4)(x % 16 ^ y % 16) * 15,
                     (uint4)(noise, noise >> 8, noise >> 16, noise >> 4)};
    out[y * width + x] = convert_float4((parts[x * 4 / width] + frame) & 255) / 255;
}
