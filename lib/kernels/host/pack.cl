// Turns rows of a kernel's output into the components of a file, so that only those cross the bus. The host
// defines TO, their type; TO_WHITE, or 0 for floats; and TO_CHANNELS. The faults come first.
kernel void pack(global const FROM *pixels, global uchar *packed, int width, int rows, int first_row,
                 int row_step, int curve, float gain) {
    uint i = get_global_id(0);
    if (i >= (uint)width * rows) return;
    float4 pixel = load_pixel(pixels, (size_t)(first_row + (int)(i / width) * row_step) * width + i % width);
    if (CHANNELS == 1) pixel.yz = pixel.x;
    if (TO_WHITE) {
        if (any(isnan(TO_CHANNELS == 4 ? pixel : pixel.xyzx))) note_faults((global uint *)packed, 1, i);
        pixel = (float4)(tone_map(pixel.x, gain, curve), tone_map(pixel.y, gain, curve),
                         tone_map(pixel.z, gain, curve), tone_map(pixel.w, 1, 0));
        pixel = pixel * TO_WHITE + 0.5f;
    }
    global TO *to = (global TO *)(packed + FAULT_BYTES) + (size_t)i * TO_CHANNELS;
    to[0] = (TO)pixel.x;
    if (TO_CHANNELS > 1) to[1] = (TO)pixel.y;
    if (TO_CHANNELS > 1) to[2] = (TO)pixel.z;
    if (TO_CHANNELS > 3) to[3] = (TO)pixel.w;
}
