// What pond.glsl and pond_waves.glsl share.

// The water is a grid of at most 270 rows in a corner of its buffer, so a larger picture has the same waves.
vec2 grid_size(vec2 resolution) {
    return ceil(resolution * min(270.0 / resolution.y, 1.0));
}

// Four numbers from 0 to 1. In integers, so that every device draws the same pond.
vec4 dice(ivec2 key) {
    uint bits = uint(key.x + 4096) * 0x9e3779b1u + uint(key.y + 4096) * 0x85ebca77u;
    bits = (bits ^ bits >> 15) * 0x2c1b3c6du;
    bits = (bits ^ bits >> 13) * 0x297a2d39u;
    bits ^= bits >> 16;
    return vec4(uvec4(bits) >> uvec4(0, 8, 16, 24) & 255u) / 255.0;
}
