#define STEP 2.

vec4 here(sampler2D channel, vec2 p) {
    return texelFetch(channel, ivec2(p), 0);
}
