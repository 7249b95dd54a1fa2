// A path tracer for spheres: matte, mirror and glass. Each launch follows one path for each pixel, and
// runcl averages the launches. The scene is a preset of parallel arrays, with one entry for each sphere.
//     runcl pathtracer.cl cornell.png
//     runcl pathtracer.cl --size 1920x1080 --samples 4096 -s brightest=1000 cornell.png
#include <runcl/pixel.h>
#include <runcl/random.h>
#include <runcl/ray.h>

#pragma runcl lanes
#pragma runcl preset cornell.json
#pragma runcl samples 80
#pragma runcl tonemap srgb
#pragma runcl param eye=0,1,3.7 range=-5:5 orbit=target help="Where the camera is"
#pragma runcl param target=0,0.92,0 range=-5:5 help="What it looks at"
#pragma runcl param fov=35 range=10:120 help="The picture's height, in degrees"
#pragma runcl param bounces=32 range=1:256 help="The most surfaces that a path may meet"
#pragma runcl param glass_index=1.5 range=1:2.5 help="The index of refraction of glass"
#pragma runcl param brightest=2 range=1:1000 help="A cap on bounced light: low hides speckles, high is exact"

enum { MATTE, MIRROR, GLASS };

typedef struct {
    int count;
    global const float *radius;
    global const float3 *position, *emission, *colour;
    global const int *material;
} Scene;

// The first sphere along the ray, or -1.
static int intersect(const Scene *scene, rc_ray ray, float *nearest) {
    int found = -1;
    float best = RC_MISS;
    for (int i = 0; i < scene->count; i++) {
        float t = rc_hit_sphere(ray, scene->position[i], scene->radius[i]);
        if (t < best) best = t, found = i;
    }
    *nearest = best;
    return found;
}

// Whether a sphere glows and is seen from outside, so that rays can be aimed at it.
static bool is_lamp(const Scene *scene, int i, float3 from) {
    float3 glow = scene->emission[i], to = scene->position[i] - from;
    return glow.x + glow.y + glow.z > 0 && dot(to, to) > scene->radius[i] * scene->radius[i];
}

// What a white matte surface passes on straight from the lamps, by one ray at each.
static float3 lamplight(const Scene *scene, float3 point, float3 normal, rc_pcg *rng) {
    float3 sum = (float3)(0);
    for (int i = 0; i < scene->count; i++) {
        if (!is_lamp(scene, i, point)) continue;
        float3 to = scene->position[i] - point;
        float edge = sqrt(fmax(1 - scene->radius[i] * scene->radius[i] / dot(to, to), 0.0f));
        float3 direction = rc_sample_cone(rc_pcg_float2(rng), to * rsqrt(dot(to, to)), edge);
        float cosine = dot(direction, normal), t;
        if (cosine > 0 && intersect(scene, rc_ray_new(point, direction), &t) == i)
            sum += scene->emission[i] * cosine * 2 * (1 - edge); // the cone's solid angle, over pi
    }
    return sum;
}

// Where a path goes on. `normal` faces it, and `ratio` is the index of refraction left over that entered.
static float3 scatter(int material, float3 direction, float3 normal, float ratio, rc_pcg *rng) {
    if (material == MATTE) return rc_sample_cosine(rc_pcg_float2(rng), normal);
    if (material == GLASS && rc_pcg_float(rng) >= rc_fresnel(direction, normal, ratio))
        return rc_refract(direction, normal, ratio);
    return rc_reflect(direction, normal);
}

static float3 radiance(const Scene *scene, rc_ray ray, int bounces, float glass_index, float brightest,
                       rc_pcg *rng) {
    float3 light = (float3)(0), carried = (float3)(1);
    bool lamps_counted = false;
    float cap = MAXFLOAT; // until the first matte surface
    for (int bounce = 0; bounce < bounces; bounce++) {
        float t;
        int i = intersect(scene, ray, &t);
        if (i < 0) break;
        if (!lamps_counted || !is_lamp(scene, i, ray.origin))
            light += fmin(carried * scene->emission[i], cap);
        carried *= scene->colour[i];

        // Russian roulette: most dim paths end, and the others make up for them.
        float survival = fmin(1.5f * fmax(carried.x, fmax(carried.y, carried.z)), 1.0f);
        if (rc_pcg_float(rng) >= survival) break;
        carried /= survival;

        float3 point = rc_ray_at(ray, t), outward = normalize(point - scene->position[i]);
        bool entering = dot(outward, ray.direction) < 0;
        float3 normal = entering ? outward : -outward;
        float ratio = entering ? 1 / glass_index : glass_index;
        ray.direction = scatter(scene->material[i], ray.direction, normal, ratio, rng);

        // Leave the surface by more than its rounding error, which is large for a sphere that is a wall.
        float clearance = 1e-4f + 1e-6f * scene->radius[i];
        ray.origin = point + copysign(clearance, dot(ray.direction, normal)) * normal;

        lamps_counted = scene->material[i] == MATTE;
        if (!lamps_counted) continue;
        light += fmin(carried * lamplight(scene, ray.origin, normal, rng), cap);
        cap = brightest;
    }
    return light;
}

kernel void render(int width, int height, global float4 *out, uint seed, int radius_count,
                   global const float *radius, global const float3 *position, global const float3 *emission,
                   global const float3 *colour, global const int *material, float3 eye, float3 target,
                   float fov, int bounces, float glass_index, float brightest) {
    Scene scene = {radius_count, radius, position, emission, colour, material};
    int2 pixel = rc_pixel(width);
    size_t index = rc_index(pixel, width);
    rc_pcg rng = rc_pcg_new(seed, index);
    float2 spot = rc_subpixel_position(pixel, rc_pcg_float2(&rng), width, height);
    rc_ray ray = rc_camera_ray(spot, eye, target, fov);
    out[index] = (float4)(radiance(&scene, ray, bounces, glass_index, brightest, &rng), 1);
}
