// The texels of a texture, from row 0, with one layer below the other.
#include <runcl/texture.h>

#ifndef TYPE
#define TYPE rc_texture
#endif

kernel void render(global float4 *out, int width, global const TYPE *photo, int photo_height) {
    int x = get_global_id(0), y = get_global_id(1);
    rc_sampler s = rc_sampler_of(photo);
    out[y * width + x] = rc_texel_fetch(&s, (int3)(x, y % photo_height, y / photo_height), 0);
}
