// Reads an image around its edges, through the sampler of the command line and through one of its own.
#pragma runcl size 45x38

constant sampler_t blended = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_LINEAR;

#ifndef IMAGE
#define IMAGE image2d_t
#define AXES xy
#endif

kernel void render(read_only IMAGE picture, sampler_t sampler, float4 scale, global float4 *out, int width) {
    int x = get_global_id(0), y = get_global_id(1);
    // No place is near the edge of a texel, where rounding would decide.
    float4 texels = (float4)(x - 15, y - 12, (x + y) % 9 - 2, 0) * 0.5f + 0.1875f;
    int4 inside = (int4)(x % 3, y % 3, x % 2, 0);
    float4 colour = 0.5f * read_imagef(picture, blended, texels.AXES) + read_imagef(picture, inside.AXES);
    if ((x + y) % 5) colour += 4 * read_imagef(picture, sampler, (texels * scale).AXES);
    out[y * width + x] = colour + get_image_width(picture);
}
