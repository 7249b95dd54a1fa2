// Copies the mean into the picture that the passes after it work on. The host defines TO_COMPONENTS.
kernel void begin_after(global const FROM *mean, global float *picture, int width, int height, int flip) {
    uint i = get_global_id(0);
    if (i >= (uint)width * height) return;
    uint row = flip ? height - 1 - i / width : i / width;
    float4 pixel = load_pixel(mean, (size_t)row * width + i % width);
    if (CHANNELS == 1) pixel.yz = pixel.x;
    if (CHANNELS < 4) pixel.w = 1;

    global float *to = picture + (size_t)i * TO_COMPONENTS;
    to[0] = pixel.x;
    if (TO_COMPONENTS > 1) to[1] = pixel.y;
    if (TO_COMPONENTS > 2) to[2] = pixel.z;
    if (TO_COMPONENTS > 3) to[3] = pixel.w;
}
