// Turns rows of a kernel's output into the components of a file, so that only those cross the bus. The host
// defines TO, their type; TO_WHITE, or 0 for floats; TO_CHANNELS; TO_HALF; and IN_PLANES, which stores each
// row's channels one after another in alphabetical order, as OpenEXR does.

static inline void store_component(global TO *to, size_t index, float value) {
#if TO_HALF
    const float largest = 65504;
    vstore_half_rte(isfinite(value) ? clamp(value, -largest, largest) : value, index, (global half *)to);
#else
    to[index] = (TO)value;
#endif
}

kernel void pack(global const FROM *pixels, global uint *faults, global uchar *packed, int offset, int width,
                 int rows, int first_row, int row_step, int curve, float gain) {
    uint i = get_global_id(0);
    if (i >= (uint)width * rows) return;
    uint y = i / width;
    uint x = i - y * width;
    float4 pixel = load_pixel(pixels, (size_t)(first_row + (int)y * row_step) * width + x);
    if (CHANNELS == 1) pixel.yz = pixel.x;
    // Floats that go to the host as rows are searched there.
    if ((TO_WHITE || IN_PLANES) && any(isnan(TO_CHANNELS == 4 ? pixel : pixel.xyzx)))
        note_faults(faults, 1, i);
    if (TO_WHITE) {
        pixel = (float4)(tone_map(pixel.x, gain, curve), tone_map(pixel.y, gain, curve),
                         tone_map(pixel.z, gain, curve), tone_map(pixel.w, 1, 0));
        pixel = pixel * TO_WHITE + 0.5f;
    }
    global TO *to = (global TO *)(packed + offset);
    size_t red =
        IN_PLANES ? ((size_t)y * TO_CHANNELS + TO_CHANNELS - 1) * width + x : (size_t)i * TO_CHANNELS;
    long step = IN_PLANES ? -width : 1;
    store_component(to, red, pixel.x);
    if (TO_CHANNELS > 1) store_component(to, red + step, pixel.y);
    if (TO_CHANNELS > 1) store_component(to, red + 2 * step, pixel.z);
    if (TO_CHANNELS > 3) store_component(to, red + 3 * step, pixel.w);
}
