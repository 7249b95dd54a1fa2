// Colour spaces and palettes. "Linear" is linear light with sRGB's primaries; hues are in turns, 0..1.
#pragma once

// 0xffcc99 as (1, 0.8, 0.6).
static inline float3 rc_hex(uint rgb) {
    return (float3)((float)(rgb >> 16 & 255), (float)(rgb >> 8 & 255), (float)(rgb & 255)) / 255;
}

static inline float rc__decode_srgb(float code) {
    return code <= 0.04045f ? code / 12.92f : pow((code + 0.055f) / 1.055f, 2.4f);
}

static inline float rc__encode_srgb(float light) {
    return light <= 0.0031308f ? light * 12.92f : pow(light, 1 / 2.4f) * 1.055f - 0.055f;
}

// The curves of IEC 61966-2-1. They do not clamp.
static inline float3 rc_srgb_to_linear(float3 srgb) {
    return (float3)(rc__decode_srgb(srgb.x), rc__decode_srgb(srgb.y), rc__decode_srgb(srgb.z));
}

static inline float3 rc_linear_to_srgb(float3 light) {
    return (float3)(rc__encode_srgb(light.x), rc__encode_srgb(light.y), rc__encode_srgb(light.z));
}

// Rec. 709.
static inline float rc_luminance(float3 light) {
    return dot(light, (float3)(0.2126f, 0.7152f, 0.0722f));
}

static inline float3 rc_hsv_to_rgb(float3 hsv) {
    float3 hue = hsv.x + (float3)(0, 2 / 3.0f, 1 / 3.0f);
    float3 pure = clamp(fabs(6 * (hue - floor(hue)) - 3) - 1, 0.0f, 1.0f);
    return hsv.z * (1 + hsv.y * (pure - 1));
}

// Greys have hue 0.
static inline float3 rc_rgb_to_hsv(float3 rgb) {
    float value = fmax(rgb.x, fmax(rgb.y, rgb.z)), chroma = value - fmin(rgb.x, fmin(rgb.y, rgb.z));
    if (chroma <= 0 || value <= 0) return (float3)(0, 0, value);
    float sixths = value == rgb.x   ? (rgb.y - rgb.z) / chroma
                   : value == rgb.y ? (rgb.z - rgb.x) / chroma + 2
                                    : (rgb.x - rgb.y) / chroma + 4;
    return (float3)(sixths / 6 + (sixths < 0 ? 1 : 0), chroma / value, value);
}

// Ottosson's Oklab, in which equal steps look equal: lightness 0..1, green to red, blue to yellow.
static inline float3 rc_linear_to_oklab(float3 light) {
    float3 cones = cbrt((float3)(dot(light, (float3)(0.4122214708f, 0.5363325363f, 0.0514459929f)),
                                 dot(light, (float3)(0.2119034982f, 0.6806995451f, 0.1073969566f)),
                                 dot(light, (float3)(0.0883024619f, 0.2817188376f, 0.6299787005f))));
    return (float3)(dot(cones, (float3)(0.2104542553f, 0.7936177850f, -0.0040720468f)),
                    dot(cones, (float3)(1.9779984951f, -2.4285922050f, 0.4505937099f)),
                    dot(cones, (float3)(0.0259040371f, 0.7827717662f, -0.8086757660f)));
}

static inline float3 rc_oklab_to_linear(float3 lab) {
    float3 root = lab.x + lab.y * (float3)(0.3963377774f, -0.1055613458f, -0.0894841775f) +
                  lab.z * (float3)(0.2158037573f, -0.0638541728f, -1.2914855480f);
    float3 cones = root * root * root;
    return (float3)(dot(cones, (float3)(4.0767416621f, -3.3077115913f, 0.2309699292f)),
                    dot(cones, (float3)(-1.2684380046f, 2.6097574011f, -0.3413193965f)),
                    dot(cones, (float3)(-0.0041960863f, -0.7034186147f, 1.7076147010f)));
}

// Oklab as lightness, chroma (0 to about 0.3) and hue.
static inline float3 rc_oklch_to_linear(float3 lch) {
    float angle = 2 * M_PI_F * lch.z;
    return rc_oklab_to_linear((float3)(lch.x, lch.y * cos(angle), lch.y * sin(angle)));
}

// Blends two linear colours along a straight line in Oklab.
static inline float3 rc_mix_oklab(float3 a, float3 b, float t) {
    return rc_oklab_to_linear(mix(rc_linear_to_oklab(a), rc_linear_to_oklab(b), t));
}

// A cosine wave for each channel; `phase` is in turns.
static inline float3 rc_palette(float t, float3 middle, float3 swing, float3 frequency, float3 phase) {
    return middle + swing * cos(2 * M_PI_F * (frequency * t + phase));
}

// Red at 0, green at 1/3, blue at 2/3, and round again.
static inline float3 rc_rainbow(float t) {
    return rc_palette(t, (float3)(0.5f), (float3)(0.5f), (float3)(1), (float3)(0, 2 / 3.0f, 1 / 3.0f));
}

// A gradient through `count` colours written as 0xRRGGBB, evenly spaced over 0..1.
static inline float3 rc_ramp(float t, constant uint *stops, int count) {
    float place = fmin(fmax(t, 0.0f), 1.0f) * (count - 1);
    int before = (int)place;
    return mix(rc_hex(stops[before]), rc_hex(stops[min(before + 1, count - 1)]), place - before);
}

// Nine stops each of two colour maps by van der Walt and Smith, as sRGB. Both grow steadily lighter.
constant uint rc__viridis[] = {0x440154, 0x472d7b, 0x3b528b, 0x2c728e, 0x21918c,
                               0x28ae80, 0x5ec962, 0xaddc30, 0xfde725};
constant uint rc__inferno[] = {0x000004, 0x210c4a, 0x57106e, 0x8a226a, 0xbc3754,
                               0xe45a31, 0xf98e09, 0xf9cb35, 0xfcffa4};

static inline float3 rc_viridis(float t) {
    return rc_ramp(t, rc__viridis, 9);
}

static inline float3 rc_inferno(float t) {
    return rc_ramp(t, rc__inferno, 9);
}
