// Balloons over a lake at sunrise: the sample picture of the image tools.
//     runcl balloons.cl balloons.jpg
//     runcl balloons.cl --size 480x320 -s bits=5 full.exr
//     ffmpeg -i full.exr -format half -compression zip16 balloons.exr
#include <runcl/color.h>
#include <runcl/noise.h>
#include <runcl/pixel.h>

#pragma runcl size 600x400
#pragma runcl tonemap aces
#pragma runcl param bits=23 range=1:23 help="Bits kept of each float's fraction; few make a small EXR"

#define SUN ((float2)(0.62f, 0.27f)) // x is to the right, and y above the shore
#define SHORE -0.42f
#define FINE 4 // points a side in each pixel

typedef struct {
    float x, y, radius, haze;
    uint stripes[4];
} Balloon;

constant Balloon fleet[] = {{0.16f, 0.62f, 0.05f, 0.5f, {0xe02040, 0xffffff, 0xe02040, 0xffffff}},
                            {1.17f, 0.62f, 0.1f, 0.25f, {0x20a050, 0xffe040, 0x20a050, 0xffffff}},
                            {-1.24f, 0.56f, 0.085f, 0.25f, {0x8030c0, 0xff60a0, 0xffffff, 0xff60a0}},
                            {0.42f, 1.03f, 0.17f, 0.06f, {0x1050d0, 0xffffff, 0x10b0d0, 0xffffff}},
                            {-0.55f, 0.9f, 0.39f, 0, {0xe81820, 0xff8810, 0xffdc20, 0x1090c0}}};

static float3 sky(float2 p) {
    float away = distance(p, SUN);
    float3 air = mix((float3)(0.015f, 0.09f, 0.34f), (float3)(0.85f, 0.4f, 0.2f), exp(-3.2f * p.y));
    air += (float3)(1, 0.5f, 0.16f) * (0.9f * exp(-3.5f * away) + 9 * exp(-17 * away));
    float2 deck = (float2)(0.9f * p.x, 2.6f) / (p.y + 0.25f);
    float cloud = rc_fbm2(deck + 7, 5, 0.55f), beyond = rc_fbm2(deck + (float2)(7.04f, 7.12f), 5, 0.55f);
    float3 lit = (float3)(1, 0.48f, 0.3f) * (0.3f + 2 * exp(-2 * away));
    float3 vapor = mix((float3)(0.17f, 0.14f, 0.26f), lit, smoothstep(-0.06f, 0.12f, cloud - beyond));
    air = mix(air, vapor, 0.85f * smoothstep(0, 0.3f, cloud));
    return air + (float3)(60, 42, 20) * (1 - smoothstep(0.04f, 0.048f, away));
}

static float3 mountains(float2 p, float3 color) {
    float3 mist = (float3)(0.2f, 0.16f, 0.27f) + (float3)(1.3f, 0.55f, 0.1f) * exp(-3 * distance(p, SUN));
    for (int i = 0; i < 4 && p.y < 0.6f; i++) {
        float valley = 0.45f + 0.55f * smoothstep(0, 1.3f, fabs(p.x - 0.5f));
        float crest =
            valley * (0.42f - 0.1f * i + 0.3f * rc_fbm2((float2)(1.8f * p.x, 3.3f * i + 0.4f), 6, 0.5f));
        float haze = 0.7f * exp(-0.95f * i) * (1 + 2.5f * (crest - p.y));
        if (p.y < crest) color = (float3)(0.002f, 0.006f, 0.01f) + haze * mist;
    }
    return color;
}

static float3 balloon(float2 p, Balloon it, float3 behind) {
    float2 q = (p - (float2)(it.x, it.y)) / it.radius;
    if (fabs(q.x) > 1 || q.y > 1 || q.y < -1.72f) return behind;
    float below = fmax(-q.y - 0.5f, 0.0f), top = fmax(q.y, -0.5f);
    float girth = sqrt(1 - top * top) - below * (0.58f + 0.3f * below);
    float3 color = (float3)(0.05f, 0.022f, 0.01f) * (1 + 4 * q.x); // the basket
    if (q.y > -1.32f) {
        if (fabs(q.x) >= girth) return behind;
        float angle = asin(q.x / girth), gore = angle * 3.2f + 8.3f, across = gore - floor(gore) - 0.5f;
        int tier = 3.2f * (q.y + 2 - 0.12f * girth * cos(angle)) + fabs(across);
        float3 cloth =
            rc_srgb_to_linear(rc_hex(it.stripes[((int)gore * (it.haze > 0) + tier * !it.haze) & 3]));
        float slope = fmax(q.y, -0.6f), turn = angle + 0.8f * across;
        float3 normal = (float3)(sqrt(1 - slope * slope) * (float2)(sin(turn), cos(turn)), slope);
        float sun = fmax(dot(normal, (float3)(it.x < SUN.x ? 0.9f : -0.9f, 0.35f, 0.1f)), 0.0f);
        color =
            cloth * ((float3)(0.1f, 0.12f, 0.19f) * (1.2f + slope) + (float3)(1.3f, 0.95f, 0.6f) * sun * sun +
                     (float3)(1.6f, 0.8f, 0.25f) * exp(-3.5f * (q.y + 1.32f)) * cos(angle));
        color *= 1 - 0.4f * smoothstep(0.42f, 0.5f, fabs(across));
    } else if (q.y > -1.56f) {
        if (length((q - (float2)(0, -1.39f)) / (float2)(0.028f, 0.08f)) < 1) return (float3)(14, 6, 1.2f);
        if (fabs(fabs(q.x) - 0.095f - 0.37f * (q.y + 1.56f)) > 0.007f) return behind;
    } else if (fabs(q.x) > 0.105f) {
        return behind;
    }
    return mix(color, (float3)(0.4f, 0.3f, 0.35f), it.haze);
}

static float3 scene(float2 p) {
    float3 carried = (float3)(1);
    p.y -= SHORE;
    if (p.y < 0) {
        float depth = -p.y,
              ripple = rc_fbm2((float2)(2.2f * p.x, 9) / (depth + 0.22f) + (float2)(0, 40 * p.y), 2, 0.6f);
        p = (float2)(p.x + 0.07f * depth * ripple, fabs(1.25f * depth + (0.012f + 0.2f * depth) * ripple));
        carried = (float3)(0.55f, 0.65f, 0.75f) * exp(-1.7f * depth);
    }
    float3 color = mountains(p, sky(p));
    for (int i = 0; i < 5; i++) color = balloon(p, fleet[i], color);
    return carried * color;
}

RC_SHADER_WITH(at, (int, bits)) {
    float3 sum = (float3)(0);
    for (int i = 0; i < FINE * FINE; i++) {
        float2 offset = (float2)(i % FINE + 0.5f, i / FINE + 0.5f) / FINE;
        sum += scene(rc_subpixel_position(at.pixel, offset, at.size.x, at.size.y));
    }
    return as_float3(as_uint3(sum / (FINE * FINE)) & (~0u << (23 - bits)));
}
