// A path tracer for a mesh under an HDR sky. Passes on the device centre and scale the mesh, build a tree of
// boxes over it, smooth its normals (mesh_tree.h) and find the bright parts of the sky (mesh_sky.h).
//     runcl mesh.cl knot.png
//     runcl mesh.cl -s mesh=statue.obj -s sky=park.hdr -s metal=0 -s color=#0a8c96 --samples 500 statue.png
// Checked against a furnace, in which a white mesh must vanish, and against trying every triangle for every
// ray. Devices agree to a PSNR of 40 dB: rounding sends a few paths different ways.
#include "mesh_sky.h"
#include "mesh_tree.h"
#include <runcl/random.h>

#pragma runcl size 640x480
#pragma runcl samples 32
#pragma runcl fast-math
#pragma runcl tonemap aces
#pragma runcl exposure -0.3
#pragma runcl input mesh=data/knot.obj
#pragma runcl input sky=data/sky.exr linear
#pragma runcl param eye=1.1,0.1,4.4 range=-8:8 help="Where the camera is; the mesh reaches from -1 to 1"
#pragma runcl param target=0.1,-0.14,0 range=-2:2 help="What it looks at"
#pragma runcl param fov=33 range=1:120 help="The picture's height, in degrees"
#pragma runcl param sky_turn=0 range=-180:180 help="Degrees that the sky is turned"
#pragma runcl param color=#ffc890 help="The colour of the mesh"
#pragma runcl param metal=1 range=0:1 help="0 for paint, 1 for polished metal"
#pragma runcl param varnish=1.5 range=1:2.5 help="The index of refraction of a clear coat on all; 1 for none"
#pragma runcl param ground=1 range=0:1 help="Whether the mesh stands on a floor"
#pragma runcl param ground_color=#38505c help="The colour of the floor"
#pragma runcl param bounces=8 range=1:256 help="The most surfaces that a path may meet"
#pragma runcl param brightest=1 range=1:100000 help="A cap on glints cast on matte paint: high is exact"
#pragma runcl param brute_force=0 range=0:1 help="1 to try every triangle for every ray"

typedef struct {
    Tree tree;
    Sky sky;
    global const float3 *normals;
    float3 color, ground_color;
    float metal, varnish, ground_level;
    int ground, brute_force;
} Scene;

typedef struct {
    float3 point, normal, color; // the point lies just off the surface, on the side of the normal
    float metal;
} Surface;

// A path's first numbers step on from sample to sample by irrational shares of their range (the roots of
// primes), which covers it far more evenly than chance does.
constant uint strides[] = {0x6a09e667, 0xbb67ae85, 0x3c6ef372, 0xa54ff53a,
                           0x510e527f, 0x9b05688c, 0x5be0cd19};

typedef struct {
    rc_pcg rng;
    uint pixel, sample, drawn;
} Dice;

static uint roll_bits(Dice *dice) {
    if (dice->drawn == sizeof strides / sizeof *strides) return rc_pcg_uint(&dice->rng);
    uint n = dice->drawn++;
    return rc_hash(rc_hash(dice->pixel) + n) + dice->sample * strides[n];
}

static float2 roll_pair(Dice *dice) {
    float first = rc_uniform(roll_bits(dice));
    return (float2)(first, rc_uniform(roll_bits(dice)));
}

// A hit with a distance but no triangle is on the floor.
static Hit intersect(const Scene *scene, rc_ray ray, bool any_will_do) {
    Hit hit = {RC_MISS, -1, (float2)(0)};
    if (scene->ground) hit.distance = rc_hit_plane(ray, (float3)(0, 1, 0), scene->ground_level);
    if (scene->brute_force)
        for (int i = 0; i < scene->tree.count; i++) try_triangle(&scene->tree, i, ray, &hit);
    else
        search_tree(&scene->tree, ray, any_will_do, &hit);
    return hit;
}

static float3 blend(global const float3 *corners, float2 weights) {
    return corners[0] + weights.x * (corners[1] - corners[0]) + weights.y * (corners[2] - corners[0]);
}

static Surface surface_at(const Scene *scene, rc_ray ray, Hit hit) {
    Surface surface = {rc_ray_at(ray, hit.distance), (float3)(0, 1, 0), scene->ground_color, 0};
    surface.point.y = scene->ground_level;
    float3 face = surface.normal;
    if (hit.triangle >= 0) {
        face = face_normal(scene->tree.triangles[hit.triangle]);
        surface.point = blend(scene->tree.triangles[hit.triangle].corners, hit.weights);
        surface.normal = normalize(blend(scene->normals + 3 * hit.triangle, hit.weights));
        surface.color = scene->color;
        surface.metal = scene->metal;
    }
    if (dot(face, ray.direction) > 0) face = -face, surface.normal = -surface.normal;
    if (!(dot(surface.normal, ray.direction) < 0))
        surface.normal = face; // at the outline of a smoothed shape
    surface.point += 1e-5f * face;
    return surface;
}

// The sky is found both by aiming at it and by bouncing. Each way counts by its share of the squared odds.
static float share(float density, float other) {
    return density * density / (density * density + other * other);
}

// What a white matte surface passes on straight from the sky, by one ray aimed at it.
static float3 skylight(const Scene *scene, Surface surface, Dice *dice) {
    uint bits = roll_bits(dice);
    float density;
    float3 direction = sky_aim(&scene->sky, bits, rc_pcg_float2(&dice->rng), &density);
    float matte = dot(direction, surface.normal) / M_PI_F;
    if (matte <= 0 || intersect(scene, rc_ray_new(surface.point, direction), true).distance < RC_MISS)
        return (float3)(0);
    return sky_light(&scene->sky, direction) * (matte / density * share(density, matte));
}

static float3 radiance(const Scene *scene, rc_ray ray, int bounces, float brightest, Dice *dice) {
    float3 light = (float3)(0), carried = (float3)(1);
    float matte = 0;      // the density of the last bounce, or 0 after a mirror
    float cap = MAXFLOAT; // until the first matte surface
    for (int bounce = 0;; bounce++) {
        Hit hit = intersect(scene, ray, false);
        if (hit.distance == RC_MISS) {
            float3 seen = carried * sky_light(&scene->sky, ray.direction);
            if (matte == 0) return light + min(seen, cap);
            return light + seen * share(matte, sky_density(&scene->sky, ray.direction));
        }
        if (bounce == bounces) return light;
        Surface surface = surface_at(scene, ray, hit);
        float gloss = rc_fresnel(ray.direction, surface.normal, 1 / scene->varnish);
        float mirrored = mix(gloss, 1.0f, surface.metal);
        float3 paint = (1 - mirrored) * surface.color;
        if (mirrored < 1) light += carried * paint * skylight(scene, surface, dice);
        float chance = sqrt(mirrored); // faint reflections, followed more often than is due, are less grainy
        if (rc_uniform(roll_bits(dice)) < chance) {
            carried *= (gloss + (mirrored - gloss) * surface.color) / chance;
            ray = rc_ray_new(surface.point, rc_reflect(ray.direction, surface.normal));
            matte = 0;
        } else {
            carried *= paint / (1 - chance);
            ray = rc_ray_new(surface.point, rc_sample_cosine(roll_pair(dice), surface.normal));
            matte = max(dot(ray.direction, surface.normal) / M_PI_F, 1e-6f);
            cap = brightest;
        }

        // Russian roulette: most dim paths end, and the others make up for them.
        float survival = min(8 * largest(carried), 1.0f);
        if (rc_pcg_float(&dice->rng) >= survival) return light;
        carried /= survival;
    }
}

kernel void render(int width, int height, global float4 *out, uint seed, int sample, global const Box *bounds,
                   global const Triangle *triangles, int triangles_count, global const Node *nodes,
                   global const float3 *normals, global const float4 *sky, int sky_width, int sky_height,
                   global const ulong *odds, int odds_width, int odds_height, float sky_turn, float3 eye,
                   float3 target, float fov, float3 color, float metal, float varnish, int ground,
                   float3 ground_color, int bounces, float brightest, int brute_force) {
    Scene scene = {.tree = {triangles_count, triangles, nodes},
                   .sky = {sky, sky_width, sky_height, odds, odds_width, odds_height, sky_turn / 360},
                   .normals = normals,
                   .color = rc_srgb_to_linear(color),
                   .ground_color = rc_srgb_to_linear(ground_color),
                   .metal = metal,
                   .varnish = varnish,
                   .ground_level = fit_point(bounds->low, *bounds).y - 1e-4f,
                   .ground = ground,
                   .brute_force = brute_force};
    int2 pixel = rc_pixel(width);
    size_t index = rc_index(pixel, width);
    Dice dice = {rc_pcg_new(seed, index), index, sample, 0};
    rc_ray ray =
        rc_camera_ray(rc_subpixel_position(pixel, roll_pair(&dice), width, height), eye, target, fov);
    out[index] = (float4)(radiance(&scene, ray, bounces, brightest, &dice), 1);
}
