// Adds noise of the kinds and strengths of ImageMagick's +noise. A seed gives the same picture on every
// device within 1 level, but for a rare Poisson count that is off by one.
//     runcl add_noise.cl -s photo=holiday.jpg -s noise=POISSON -s attenuate=4 --seed 7 grainy.png
//     runcl add_noise.cl -s photo=film.mp4 -s channels=0,0,1,0 --frames 100 blue-grain.mp4
#include <runcl/pixel.h>
#include <runcl/random.h>

#pragma runcl lanes
#pragma runcl input photo=data/balloons.jpg
#pragma runcl param noise=GAUSSIAN range=0:6 help="The kind of noise: a name of Noise"
#pragma runcl param attenuate=1 range=0:20 help="Its strength; for Poisson noise the light, so more is cleaner"
#pragma runcl param channels=1,1,1,0 range=0:1 help="Which of red, green, blue and alpha get it"

typedef enum { UNIFORM, GAUSSIAN, MULTIPLICATIVE, IMPULSE, LAPLACIAN, POISSON, RANDOM } Noise;

// How many photons arrive, one after another at random, in the time in which `expected` are due.
static int photons(float expected, rc_pcg *rng) {
    int count = 0;
    while ((expected += log(1 - rc_pcg_float(rng))) > 0) count++;
    return count;
}

static float disturb(float value, Noise noise, float strength, rc_pcg *rng) {
    float2 u = rc_pcg_float2(rng);
    float level = clamp(value, 0.0f, 1.0f);
    switch (noise) {
    case UNIFORM: return value + strength * (u.x - 0.5f) / 64;
    case GAUSSIAN: // a floor, and a trace of shot noise
        return value + strength * dot(rc_sample_normal(u), (float2)(5, sqrt(level / 65535))) / 64;
    case MULTIPLICATIVE: return value * (1 + strength * rc_sample_normal(u).x / 4);
    case IMPULSE: return u.x < strength / 20 ? 0 : u.x >= 1 - strength / 20 ? 1 : value;
    case LAPLACIAN: return value + strength * copysign(log(1 - u.x), u.y - 0.5f) * 5 / 128;
    case POISSON: return strength > 0 ? photons(12.5f * strength * level, rng) / (12.5f * strength) : 0;
    default: return strength * u.x;
    }
}

kernel void render(int width, int height, global float4 *out, global const float4 *photo, int photo_width,
                   int photo_height, uint seed, Noise noise, float attenuate, int4 channels) {
    int2 pixel = rc_pixel(width);
    rc_pcg rng = rc_pcg_new(seed, rc_index(pixel, width));
    float4 clean = rc_bilinear4(photo, rc_uv(pixel, width, height), photo_width, photo_height), noisy;
    noisy.x = disturb(clean.x, noise, attenuate, &rng);
    noisy.y = disturb(clean.y, noise, attenuate, &rng);
    noisy.z = disturb(clean.z, noise, attenuate, &rng);
    noisy.w = disturb(clean.w, noise, attenuate, &rng);
    out[rc_index(pixel, width)] = select(clean, noisy, channels != 0);
}
