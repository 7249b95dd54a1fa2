// A galaxy of particles. In an even halo, gravity grows with distance and each star swings round an
// ellipse. Wider ellipses are turned further, and the arms appear where they crowd together.
//     runcl particles.cl --duration 12 galaxy.mp4
#include <runcl/atomic.h>
#include <runcl/pixel.h>
#include <runcl/random.h>
#include <runcl/sdf.h>

#pragma runcl tonemap aces
#pragma runcl param twist=7 range=0:16 help="Radians that the ellipses turn per unit of their size"
#pragma runcl param flatten=0.25 range=0:0.6 help="How far the ellipses are from circles"
#pragma runcl param tilt=48 range=0:90 help="Degrees from face on"
#pragma runcl param zoom=1.25 range=0.1:4 help="Magnification"
#pragma runcl param period=12 range=2:60 help="Seconds for one orbit"
#pragma runcl buffer stars count=1000000
#pragma runcl buffer film scratch
#pragma runcl pass create once over=stars
#pragma runcl pass move over=stars
#pragma runcl pass expose each-sample over=stars

typedef struct {
    float3 position, velocity, light; // velocity is per radian of the orbit
} Star;

// Old and yellow in the bulge, young and blue in the disc, with a few pink clouds. Few stars are bright.
static float3 starlight(float size, float2 u) {
    float3 color = mix((float3)(1, 0.6f, 0.3f), (float3)(0.25f, 0.45f, 1), smoothstep(0.05f, 0.55f, size));
    if (u.x < 0.0015f && size > 0.25f) return (float3)(1, 0.15f, 0.35f) * 12;
    return color * 0.55f * pow(1.00001f - u.y, -0.4f);
}

kernel void create(global Star *stars, uint seed, float twist, float flatten) {
    rc_pcg rng = rc_pcg_new(seed, get_global_id(0));
    float2 u = 1 - rc_pcg_float2(&rng);
    float size = -0.21f * log(u.x * u.y); // an exponential disc
    float phase = 2 * M_PI_F * rc_pcg_float(&rng);
    float2 scatter = rc_sample_normal(rc_pcg_float2(&rng));
    float turn = twist * size + 0.2f * scatter.x;
    float2 axes = size * (float2)(1, 1 - flatten);
    float2 rise = rc_sample_normal(rc_pcg_float2(&rng)) * (0.008f + 0.04f * exp(-8 * size));

    global Star *star = &stars[get_global_id(0)];
    star->position = (float3)(rc_rotate(axes * (float2)(cos(phase), sin(phase)), turn), rise.x);
    star->velocity = (float3)(rc_rotate(axes * (float2)(-sin(phase), cos(phase)), turn), rise.y);
    star->light = starlight(size, rc_pcg_float2(&rng));
}

// A leapfrog step, which keeps the orbits from growing or shrinking.
kernel void move(global Star *stars, float dt, float period) {
    global Star *star = &stars[get_global_id(0)];
    float angle = 2 * M_PI_F * dt / period;
    float3 midway = star->position + angle / 2 * star->velocity;
    star->velocity -= angle * midway;
    star->position = midway + angle / 2 * star->velocity;
}

// Shares a star's light among the four nearest pixels. Many stars meet in one, so the sums are atomic.
kernel void expose(global const Star *stars, int stars_count, global float4 *film, int width, int height,
                   float tilt, float zoom) {
    if ((int)get_global_id(0) >= stars_count) return;
    Star star = stars[get_global_id(0)];
    float2 seen = rc_rotate((float2)(star.position.x, rc_rotate(star.position.yz, radians(tilt)).x), -0.4f);
    float scale = zoom * height / 2;
    float2 point = scale * seen + (float2)(width - 1.0f, height - 1.0f) / 2;
    float2 corner = floor(point), part = point - corner;
    float3 light = star.light * (0.75f * scale * scale / stars_count);
    for (int i = 0; i < 4; i++) {
        int2 pixel = convert_int2(corner) + (int2)(i & 1, i / 2);
        if (pixel.x < 0 || pixel.x >= width || pixel.y < 0 || pixel.y >= height) continue;
        float share = (i & 1 ? part.x : 1 - part.x) * (i & 2 ? part.y : 1 - part.y);
        rc_atomic_add3((global float *)&film[rc_index(pixel, width)], share * light);
    }
}

kernel void render(global const float4 *film, global float4 *out) {
    out[get_global_id(0)] = (float4)(film[get_global_id(0)].xyz, 1);
}
