// Turns a decoded picture of bytes into an input's pixels, so that only the bytes cross the bus. The host
// defines TO, the type of a component; TO_COMPONENTS; and TO_CHANNELS. `levels` has what each byte becomes:
// 256 for colours, and then 256 for alpha.
kernel void unpack(global const uchar *bytes, global TO *pixels, global const TO *levels, int count) {
    size_t i = get_global_id(0);
    if (i >= count) return;
    global const uchar *from = bytes + i * CHANNELS;
    TO red = levels[from[0]], green = levels[from[CHANNELS > 2 ? 1 : 0]],
       blue = levels[from[CHANNELS > 2 ? 2 : 0]];
#if TO_COMPONENTS == 4
    TO alpha = TO_CHANNELS == 4 ? levels[256 + (CHANNELS % 2 ? 255 : from[CHANNELS - 1])] : 0;
    ((global TO4 *)pixels)[i] = (TO4)(red, green, blue, alpha);
#else
    pixels[3 * i] = red, pixels[3 * i + 1] = green, pixels[3 * i + 2] = blue;
#endif
}
