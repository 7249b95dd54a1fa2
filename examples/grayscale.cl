// Turns a picture grey in any of the nine ways of ImageMagick's -grayscale. Devices agree within 1 level.
//     runcl grayscale.cl -s photo=holiday.jpg -s method=LUMA_601 gray.png
// Luma weighs the stored values. Luminance weighs the light that they stand for and stays linear, so add
// `--tonemap srgb` to look at it.
#include <runcl/color.h>
#include <runcl/pixel.h>

#pragma runcl input photo=data/balloons.jpg
#pragma runcl param method=LUMA_709 range=0:8 help="What stands for a colour: a name of Method"
#pragma runcl param amount=1 range=0:1 help="How much of the colour goes"

typedef enum {
    LUMA_601,
    LUMA_709,
    LUMINANCE_601,
    LUMINANCE_709,
    AVERAGE,
    BRIGHTNESS,
    LIGHTNESS,
    MEAN_SQUARE,
    RMS
} Method;

static float gray(float3 color, Method method) {
    const float3 rec601 = (float3)(0.299f, 0.587f, 0.114f), rec709 = (float3)(0.2126f, 0.7152f, 0.0722f);
    float most = fmax(color.x, fmax(color.y, color.z)), least = fmin(color.x, fmin(color.y, color.z));
    switch (method) {
    case LUMA_601: return dot(color, rec601);
    case LUMA_709: return dot(color, rec709);
    case LUMINANCE_601: return dot(rc_srgb_to_linear(color), rec601);
    case LUMINANCE_709: return dot(rc_srgb_to_linear(color), rec709);
    case AVERAGE: return (color.x + color.y + color.z) / 3;
    case BRIGHTNESS: return most;
    case LIGHTNESS: return (most + least) / 2;
    case MEAN_SQUARE: return dot(color, color) / 3;
    default: return sqrt(dot(color, color) / 3);
    }
}

kernel void render(int width, int height, global float4 *out, global const float4 *photo, int photo_width,
                   int photo_height, Method method, float amount) {
    int2 pixel = rc_pixel(width);
    bool is_resized = width != photo_width || height != photo_height;
    float4 color = is_resized ? rc_bilinear4(photo, rc_uv(pixel, width, height), photo_width, photo_height)
                              : photo[rc_index(pixel, width)];
    out[rc_index(pixel, width)] =
        (float4)(mix(color.xyz, (float3)(gray(color.xyz, method)), amount), color.w);
}
