// Where a work-item is in the picture, reading and writing pixels, and whole shaders as one function.
#pragma once

// This work-item's column and row, from the top left, under a 1D or a 2D range.
static inline int2 rc_pixel(int width) {
    size_t i = get_global_id(0);
    if (get_work_dim() == 1) return (int2)((int)(i % width), (int)(i / width));
    return (int2)((int)i, (int)get_global_id(1));
}

static inline size_t rc_index(int2 pixel, int width) {
    return (size_t)pixel.y * width + pixel.x;
}

// The nearest pixel inside the picture.
static inline int2 rc_clamp(int2 pixel, int width, int height) {
    return clamp(pixel, (int2)(0), (int2)(width - 1, height - 1));
}

// The same pixel in a picture that repeats for ever.
static inline int2 rc_wrap(int2 pixel, int width, int height) {
    int x = pixel.x, y = pixel.y;
    if (x < 0 || x >= width) x = (x % width + width) % width;
    if (y < 0 || y >= height) y = (y % height + height) % height;
    return (int2)(x, y);
}

// The pixel's centre, from (0, 0) at the picture's top left corner to (1, 1) at its bottom right.
static inline float2 rc_uv(int2 pixel, int width, int height) {
    return (float2)((pixel.x + 0.5f) / width, (pixel.y + 0.5f) / height);
}

// A point of the pixel (`offset` is 0..1 each way) on a plane with (0, 0) in the middle of the picture, y
// from -1 at the bottom to 1 at the top, and x to the same scale.
static inline float2 rc_subpixel_position(int2 pixel, float2 offset, int width, int height) {
    return (float2)(2 * (pixel.x + offset.x) - width, height - 2 * (pixel.y + offset.y)) / (float)height;
}

// The pixel's centre on that plane.
static inline float2 rc_position(int2 pixel, int width, int height) {
    return rc_subpixel_position(pixel, (float2)(0.5f), width, height);
}

// Writes a pixel of packed RGB.
static inline void rc_put(global float *rgb, int2 pixel, int width, float3 color) {
    global float *target = rgb + 3 * rc_index(pixel, width);
    target[0] = color.x;
    target[1] = color.y;
    target[2] = color.z;
}

// Reads a pixel of packed RGB, of one float or of a float4. The edges go on for ever.
static inline float3 rc_get(global const float *rgb, int2 pixel, int width, int height) {
    global const float *source = rgb + 3 * rc_index(rc_clamp(pixel, width, height), width);
    return (float3)(source[0], source[1], source[2]);
}

static inline float rc_get1(global const float *gray, int2 pixel, int width, int height) {
    return gray[rc_index(rc_clamp(pixel, width, height), width)];
}

static inline float4 rc_get4(global const float4 *rgba, int2 pixel, int width, int height) {
    return rgba[rc_index(rc_clamp(pixel, width, height), width)];
}

#define RC__BILINEAR(name, Result, Element, get)                                                             \
    static inline Result name(global const Element *picture, float2 uv, int width, int height) {             \
        float2 point = clamp(uv, 0.0f, 1.0f) * (float2)((float)width, (float)height) - 0.5f;                 \
        float2 corner = floor(point), weight = point - corner;                                               \
        int2 p = convert_int2(corner);                                                                       \
        Result a = get(picture, p, width, height), b = get(picture, p + (int2)(1, 0), width, height);        \
        p.y++;                                                                                               \
        Result c = get(picture, p, width, height), d = get(picture, p + (int2)(1, 0), width, height);        \
        return mix(mix(a, b, weight.x), mix(c, d, weight.x), weight.y);                                      \
    }

// The picture at `uv`, blended from the four nearest pixels.
RC__BILINEAR(rc_bilinear, float3, float, rc_get)
RC__BILINEAR(rc_bilinear1, float, float, rc_get1)
RC__BILINEAR(rc_bilinear4, float4, float4, rc_get4)

// What a shader knows about its pixel. All but the first four are the built-in arguments of those names.
typedef struct {
    float2 position; // rc_position
    float2 uv;       // rc_uv
    int2 pixel;
    int2 size;
    float4 mouse;
    float time, dt;
    int frame, sample;
    uint seed;
} rc_fragment;

// A whole program: the body that follows gets the rc_fragment `at` and returns the pixel's float3 colour.
//     RC_SHADER(at) { return (float3)(at.uv, 0); }
#define RC_SHADER(at) RC_SHADER_WITH(at, )

// The same, with more arguments, bound like those of any kernel.
//     RC_SHADER_WITH(at, (float, zoom)(float3, tint)) { return tint * length(zoom * at.position); }
#define RC_SHADER_WITH(at, parameters)                                                                       \
    static float3 rc__shade(rc_fragment RC__DECLARE(parameters));                                            \
    kernel void render(int width, int height, global float *out, float time, float dt, int frame,            \
                       int sample, uint seed, float4 mouse RC__DECLARE(parameters)) {                        \
        rc_fragment rc__at;                                                                                  \
        rc__at.pixel = rc_pixel(width);                                                                      \
        rc__at.size = (int2)(width, height);                                                                 \
        rc__at.position = rc_position(rc__at.pixel, width, height);                                          \
        rc__at.uv = rc_uv(rc__at.pixel, width, height);                                                      \
        rc__at.mouse = mouse, rc__at.time = time, rc__at.dt = dt;                                            \
        rc__at.frame = frame, rc__at.sample = sample, rc__at.seed = seed;                                    \
        rc_put(out, rc__at.pixel, width, rc__shade(rc__at RC__FORWARD(parameters)));                         \
    }                                                                                                        \
    static float3 rc__shade(rc_fragment at RC__DECLARE(parameters))

// OpenCL C has no variadic macros. Macros A and B take turns along the list, and the one left over at its
// end is pasted into a name that expands to nothing. A comma would split the argument that is being pasted,
// so RC__COMMA is kept from its parentheses for one scan.
#define RC__DECLARE(list) RC__CLOSE(RC__DECLARE_A list)
#define RC__DECLARE_A(type, name) RC__COMMA RC__NOTHING()() type name RC__DECLARE_B
#define RC__DECLARE_B(type, name) RC__COMMA RC__NOTHING()() type name RC__DECLARE_A
#define RC__DECLARE_A_END
#define RC__DECLARE_B_END
#define RC__FORWARD(list) RC__CLOSE(RC__FORWARD_A list)
#define RC__FORWARD_A(type, name) RC__COMMA RC__NOTHING()() name RC__FORWARD_B
#define RC__FORWARD_B(type, name) RC__COMMA RC__NOTHING()() name RC__FORWARD_A
#define RC__FORWARD_A_END
#define RC__FORWARD_B_END
#define RC__CLOSE(walked) RC__PASTE_END(walked)
#define RC__PASTE_END(walked) walked##_END
#define RC__COMMA() ,
#define RC__NOTHING()
