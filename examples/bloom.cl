// Neon rings in shallow water, with bloom. The scene is sampled, and the passes marked `after` then work
// once on the mean: they shrink its highlights, blur them at two sizes, add them back and grade the result.
// Devices agree to a PSNR of 40 dB.
//     runcl bloom.cl -s strength=0.6 -s threshold=0.5 neon.png
//     runcl bloom.cl --serve
#include <runcl/color.h>
#include <runcl/noise.h>
#include <runcl/pixel.h>
#include <runcl/random.h>
#include <runcl/ray.h>

#pragma runcl lanes
#pragma runcl samples 24
#pragma runcl tonemap aces
#pragma runcl param threshold=1 range=0:8 help="Only the light above this level blooms"
#pragma runcl param strength=0.5 range=0:1 help="The share of that light that is spread"
#pragma runcl param radius=0.012 range=0.002:0.04 help="The size of the glow, in picture heights"
#pragma runcl param saturation=1.1 range=0:2 help="0 is grey, and 1 leaves the colours alone"
#pragma runcl param vignette=0.6 range=0:1 help="How much the corners darken"

// A blur has no fine detail, so a sixteenth of the pixels is enough.
#pragma runcl buffer bright size=width/4,height/4
#pragma runcl buffer halfway size=width/4,height/4
#pragma runcl buffer glow size=width/4,height/4
#pragma runcl buffer haze size=width/4,height/4
#pragma runcl pass highlights after over=bright
#pragma runcl pass blur after as=glow_across over=glow src=bright dst=halfway axis=1,0 scale=1
#pragma runcl pass blur after as=glow_down over=glow src=halfway dst=glow axis=0,1 scale=1
#pragma runcl pass blur after as=haze_across over=haze src=glow dst=halfway axis=1,0 scale=5
#pragma runcl pass blur after as=haze_down over=haze src=halfway dst=haze axis=0,1 scale=5
#pragma runcl pass add_bloom after
#pragma runcl pass grade after

#define RINGS 7

// The light of the rings along a ray, up to a distance. They are flat, and stand one behind another.
static float3 neon(rc_ray ray, float limit) {
    for (int i = 0; i < RINGS; i++) {
        float t = rc_hit_plane(ray, (float3)(0, 0, 1), -1.3f * i);
        if (t >= limit || fabs(distance(rc_ray_at(ray, t).xy, (float2)(0, 0.8f)) - 1) > 0.012f) continue;
        return 14 * fmax(rc_oklch_to_linear((float3)(0.7f, 0.2f, 0.1f - 0.085f * i)), 0.02f);
    }
    return (float3)(0.002f, 0.003f, 0.008f);
}

kernel void render(int width, int height, uint seed, global float4 *out) {
    int2 pixel = rc_pixel(width);
    rc_pcg rng = rc_pcg_new(seed, rc_index(pixel, width));
    float2 spot = rc_subpixel_position(pixel, rc_pcg_float2(&rng), width, height);
    rc_ray ray = rc_camera_ray(spot, (float3)(1.9f, 0.6f, 3.3f), (float3)(0.05f, 0.55f, -1), 42);
    float to_water = rc_hit_plane(ray, (float3)(0, 1, 0), 0);
    float3 light = neon(ray, to_water);
    if (to_water != RC_MISS) {
        float3 point = rc_ray_at(ray, to_water);
        float ripple = rc_gradient_noise2(point.xz * (float2)(2, 7)), roughness = rc_pcg_float(&rng) - 0.5f;
        float tilt = 0.025f * ripple + 0.01f * roughness;
        float3 normal = normalize((float3)(tilt, 1, tilt));
        rc_ray mirrored = rc_ray_new(point, rc_reflect(ray.direction, normal));
        light += 0.4f * rc_fresnel(ray.direction, normal, 1 / 1.33f) * neon(mirrored, RC_MISS);
    }
    out[rc_index(pixel, width)] = (float4)(light, 1);
}

static float4 excess(float4 light, float threshold) {
    return (float4)(fmax(light.xyz - threshold, 0.0f), 0);
}

// In a pass marked `after`, out_prev is the picture so far.
kernel void highlights(global const float4 *out_prev, int width, int height, float threshold,
                       global float4 *bright, int bright_width) {
    int2 block = rc_pixel(bright_width);
    float4 sum = (float4)(0);
    for (int i = 0; i < 16; i++)
        sum += excess(rc_get4(out_prev, 4 * block + (int2)(i % 4, i / 4), width, height), threshold);
    bright[rc_index(block, bright_width)] = sum / 16;
}

// A Gaussian along one axis. Four passes use it, and each binds src, dst, axis and scale in its own way.
kernel void blur(global const float4 *src, global float4 *dst, int glow_width, int glow_height, int2 axis,
                 float scale, float radius) {
    int2 pixel = rc_pixel(glow_width);
    float sigma = scale * radius * glow_height, total = 0;
    int reach = (int)ceil(3 * sigma);
    float4 sum = (float4)(0);
    for (int i = -reach; i <= reach; i++) {
        float weight = exp(-i * i / (2 * sigma * sigma));
        sum += weight * rc_get4(src, pixel + i * axis, glow_width, glow_height);
        total += weight;
    }
    dst[rc_index(pixel, glow_width)] = sum / total;
}

// What is spread is taken from the highlights, so bloom moves light and does not make any.
kernel void add_bloom(global float4 *out, int width, global const float4 *glow, global const float4 *haze,
                      int glow_width, int glow_height, float threshold, float strength) {
    int2 pixel = rc_pixel(width);
    size_t i = rc_index(pixel, width);
    float2 uv = rc_uv(pixel, 4 * glow_width, 4 * glow_height);
    float4 spread =
        rc_bilinear4(glow, uv, glow_width, glow_height) + rc_bilinear4(haze, uv, glow_width, glow_height);
    out[i] += strength * (spread / 2 - excess(out[i], threshold));
}

kernel void grade(global float4 *out, int width, int height, float saturation, float vignette) {
    int2 pixel = rc_pixel(width);
    size_t i = rc_index(pixel, width);
    float2 from_center = rc_uv(pixel, width, height) - 0.5f;
    float3 gray = (float3)(rc_luminance(out[i].xyz));
    float3 color = fmax(gray + saturation * (out[i].xyz - gray), 0.0f);
    out[i].xyz = color * (1 - 2 * vignette * dot(from_center, from_center));
}
