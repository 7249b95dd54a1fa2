// A small path tracer for a mesh under an HDR sky. It centres and scales the mesh, smooths its normals
// (mesh_normals.h), and gives it one finish. For a file's own materials and camera, see scene.cl.
//     runcl mesh.cl knot.png
//     runcl mesh.cl -s mesh=statue.obj -s sky=park.hdr -s metal=0 -s color=#0a8c96 --samples 500 statue.png
// Checked against a furnace, in which a white mesh must vanish. Devices agree to a PSNR of 40 dB: rounding
// sends a few paths different ways.
#include "mesh_normals.h"
#include <runcl/sky.h>
#include <runcl/sobol.h>

#pragma runcl size 640x480
#pragma runcl samples 32
#pragma runcl fast-math
#pragma runcl tonemap aces
#pragma runcl exposure -0.3
#pragma runcl input mesh=data/knot.obj
#pragma runcl input sky=data/sky.exr linear
#pragma runcl param eye=1.1,0.1,4.4 range=-8:8 orbit=target help="Where the camera is; the mesh reaches from -1 to 1"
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
#pragma runcl param z_up=0 range=0:1 help="1 for a mesh whose z axis points up"

typedef struct {
    rc_mesh mesh;
    rc_sky sky;
    global const float3 *normals;
    float3 centre, color, ground_color;
    float scale; // the file's units in one of ours
    float metal, varnish, ground_level;
    int ground, z_up;
} Scene;

typedef struct {
    float3 point, normal, color; // the point lies just off the surface, on the side of the normal
    float metal;
} Surface;

static float largest(float3 v) {
    return max(v.x, max(v.y, v.z));
}

static float3 to_file(const Scene *scene, float3 v) {
    return scene->z_up ? (float3)(v.x, -v.z, v.y) : v;
}

static float3 from_file(const Scene *scene, float3 v) {
    return scene->z_up ? (float3)(v.x, v.z, -v.y) : v;
}

// A hit with a distance but no triangle is on the floor.
static rc_hit intersect(const Scene *scene, rc_ray ray, bool any_will_do) {
    float to_floor = scene->ground ? rc_hit_plane(ray, (float3)(0, 1, 0), scene->ground_level) : RC_MISS;
    float limit = to_floor < RC_MISS ? to_floor * scene->scale : RC_MISS;
    ray =
        rc_ray_new(scene->centre + scene->scale * to_file(scene, ray.origin), to_file(scene, ray.direction));
    rc_hit hit =
        any_will_do ? rc_mesh_any(&scene->mesh, ray, limit) : rc_mesh_nearest(&scene->mesh, ray, limit);
    hit.distance = hit.triangle < 0 ? to_floor : hit.distance / scene->scale;
    return hit;
}

static Surface surface_at(const Scene *scene, rc_ray ray, rc_hit hit) {
    Surface surface = {rc_ray_at(ray, hit.distance), (float3)(0, 1, 0), scene->ground_color, 0};
    surface.point.y = scene->ground_level;
    float3 face = surface.normal;
    float margin = 1e-5f;
    if (hit.triangle >= 0) {
        rc_surface in_file = rc_mesh_surface(&scene->mesh, hit.triangle, hit.weights);
        global const float3 *normals = scene->normals + 3 * hit.triangle;
        float3 blend = normals[0] + hit.weights.x * (normals[1] - normals[0]) +
                       hit.weights.y * (normals[2] - normals[0]);
        face = from_file(scene, in_file.face_normal);
        margin += in_file.margin / scene->scale;
        surface.point = from_file(scene, in_file.point - scene->centre) / scene->scale;
        surface.normal = normalize(from_file(scene, blend));
        surface.color = scene->color;
        surface.metal = scene->metal;
    }
    if (dot(face, ray.direction) > 0) face = -face, surface.normal = -surface.normal;
    if (!(dot(surface.normal, ray.direction) < 0))
        surface.normal = face; // at the outline of a smoothed shape
    surface.point += margin * face;
    return surface;
}

// What a white matte surface passes on straight from the sky, by one ray aimed at it.
static float3 skylight(const Scene *scene, Surface surface, rc_sobol *numbers) {
    float choice = rc_sobol_float(numbers), density;
    float3 direction = rc_sky_sample(&scene->sky, rc_sobol_float2(numbers), choice, &density);
    float matte = dot(direction, surface.normal) / M_PI_F;
    if (matte <= 0 || intersect(scene, rc_ray_new(surface.point, direction), true).distance < RC_MISS)
        return (float3)(0);
    return rc_sky_light(&scene->sky, direction) * (matte / density * rc_mis_weight(density, matte));
}

static float3 radiance(const Scene *scene, rc_ray ray, int bounces, float brightest, rc_sobol *numbers) {
    float3 light = (float3)(0), carried = (float3)(1);
    float matte = 0;      // the density of the last bounce, or 0 after a mirror
    float cap = MAXFLOAT; // until the first matte surface
    for (int bounce = 0;; bounce++) {
        rc_hit hit = intersect(scene, ray, false);
        if (hit.distance == RC_MISS) {
            float3 seen = carried * rc_sky_light(&scene->sky, ray.direction);
            if (matte == 0) return light + min(seen, cap);
            return light + seen * rc_mis_weight(matte, rc_sky_density(&scene->sky, ray.direction));
        }
        if (bounce == bounces) return light;
        Surface surface = surface_at(scene, ray, hit);
        float gloss = rc_fresnel(ray.direction, surface.normal, 1 / scene->varnish);
        float mirrored = mix(gloss, 1.0f, surface.metal);
        float3 paint = (1 - mirrored) * surface.color;
        if (mirrored < 1) light += carried * paint * skylight(scene, surface, numbers);
        float chance = sqrt(mirrored); // faint reflections, followed more often than is due, are less grainy
        float2 choices = rc_sobol_float2(numbers);
        if (choices.x < chance) {
            carried *= (gloss + (mirrored - gloss) * surface.color) / chance;
            ray = rc_ray_new(surface.point, rc_reflect(ray.direction, surface.normal));
            matte = 0;
        } else {
            carried *= paint / (1 - chance);
            ray = rc_ray_new(surface.point, rc_sample_cosine(rc_sobol_float2(numbers), surface.normal));
            matte = max(dot(ray.direction, surface.normal) / M_PI_F, 1e-6f);
            cap = brightest;
        }

        // Russian roulette: most dim paths end, and the others make up for them.
        float survival = min(8 * largest(carried), 1.0f);
        if (choices.y >= survival) return light;
        carried /= survival;
    }
}

kernel void render(int width, int height, global float4 *out, int sample, uint frame_seed, RC_MESH_ARGUMENTS,
                   RC_SKY_ARGUMENTS, rc_camera mesh_camera, global const float3 *normals, float sky_turn,
                   float3 eye, float3 target, float fov, float3 color, float metal, float varnish, int ground,
                   float3 ground_color, int bounces, float brightest, int z_up) {
    float3 reach = (mesh_camera.high - mesh_camera.low) / 2;
    Scene scene = {.mesh = RC_MESH,
                   .sky = RC_SKY,
                   .normals = normals,
                   .centre = mesh_camera.low + reach,
                   .color = rc_srgb_to_linear(color),
                   .ground_color = rc_srgb_to_linear(ground_color),
                   .scale = max(largest(reach), 1e-30f),
                   .metal = metal,
                   .varnish = varnish,
                   .ground = ground,
                   .z_up = z_up};
    scene.sky.turn = sky_turn / 360;
    scene.ground_level = -(z_up ? reach.z : reach.y) / scene.scale - 1e-4f;
    int2 pixel = rc_pixel(width);
    size_t index = rc_index(pixel, width);
    rc_sobol numbers = rc_sobol_new(sample, frame_seed, index);
    rc_ray ray = rc_camera_ray(rc_subpixel_position(pixel, rc_sobol_float2(&numbers), width, height), eye,
                               target, fov);
    out[index] = (float4)(radiance(&scene, ray, bounces, brightest, &numbers), 1);
}
