// The keyboard's texture has a column for each of JavaScript's key codes. From the bottom up, its rows tell
// whether the key is held, whether this frame is the first in which it is, and whether it has been pressed an
// odd number of times.
kernel void read_keys(int4 keys, global float4 *keyboard) {
    int code = get_global_id(0);
    bool is_held = code > 0 && any(keys == code);
    bool is_pressed = is_held && keyboard[512 + code].x == 0;
    bool is_toggled = (keyboard[code].x != 0) != is_pressed;
    keyboard[512 + code] = (float4)(is_held ? 1.0f : 0.0f, 0, 0, 1);
    keyboard[256 + code] = (float4)(is_pressed ? 1.0f : 0.0f, 0, 0, 1);
    keyboard[code] = (float4)(is_toggled ? 1.0f : 0.0f, 0, 0, 1);
}
