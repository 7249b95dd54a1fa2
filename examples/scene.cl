// A path tracer for a glTF file, or for OBJ, PLY or STL, with its materials, textures, lamps and camera.
//     runcl scene.cl room.png
//     runcl scene.cl -s mesh=helmet.glb -s sky=park.hdr -s turn=40 --samples 500 helmet.png
// A file without a camera is framed, and stands on a floor. Checked against a furnace, and against Cycles.
#include <runcl/lamps.h>
#include <runcl/matrix.h>
#include <runcl/sky.h>
#include <runcl/sobol.h>

#pragma runcl size 640x480
#pragma runcl samples 32
#pragma runcl denoise
#pragma runcl fast-math
#pragma runcl tonemap aces
#pragma runcl exposure -0.5
#pragma runcl input mesh=data/room.glb
#pragma runcl input sky=data/sky.exr linear
#pragma runcl param turn=0 range=-180:180 help="Degrees that the camera goes round the mesh"
#pragma runcl param zoom=1 range=0.1:10 help="How much the camera magnifies"
#pragma runcl param sky_turn=0 range=-180:180 help="Degrees that the sky is turned"
#pragma runcl param sky_strength=1 range=0:10 help="What its light is multiplied by"
#pragma runcl param ground=1 range=0:1 help="Whether a mesh without a camera stands on a floor"
#pragma runcl param z_up=0 range=0:1 help="1 for a mesh whose z axis points up, as in most STL files"
#pragma runcl param bounces=8 range=1:256 help="The most surfaces that a path may meet"
#pragma runcl param glints=8 range=0:100000 help="A cap on light that arrives by way of a rough surface: 0 for none"
#pragma runcl buffer albedo scratch
#pragma runcl buffer normal scratch

#define MAX_LAYERS 64 // of see-through surfaces, along one path or shadow

typedef struct {
    rc_mesh mesh;
    rc_sky sky;
    global const rc_material *materials;
    global const rc_textures *textures;
    global const ulong *lamps;
    float3 up;
    float sky_strength, ground_level;
    int has_ground;
} Scene;

typedef struct {
    rc_surface surface;
    rc_bsdf bsdf;
    float3 emission;
    float opacity;
} Spot;

typedef struct {
    float3 light;
    float3 albedo, normal; // of the first rough surface, for the denoiser
} Result;

static float largest(float3 v) {
    return max(v.x, max(v.y, v.z));
}

// The sky has y up, and the file may have z.
static float3 to_file(const Scene *scene, float3 v) {
    return scene->up.z > 0 ? (float3)(v.x, -v.z, v.y) : v;
}

static float3 from_file(const Scene *scene, float3 v) {
    return scene->up.z > 0 ? (float3)(v.x, v.z, -v.y) : v;
}

static float distance_to_ground(const Scene *scene, rc_ray ray) {
    return scene->has_ground ? rc_hit_plane(ray, scene->up, scene->ground_level) : RC_MISS;
}

static Spot spot_on_ground(const Scene *scene, float3 point) {
    Spot spot = {.bsdf = {.color = (float3)(0.3f), .roughness = 0.6f, .ior = 1.3f}, .opacity = 1};
    spot.surface.point = point - dot(point, scene->up) * scene->up + scene->ground_level * scene->up;
    spot.surface.normal = spot.surface.face_normal = scene->up;
    spot.surface.margin = 1e-6f * scene->mesh.reach;
    return spot;
}

static Spot spot_on_mesh(const Scene *scene, rc_hit hit, float3 eye) {
    Spot spot;
    rc_surface *surface = &spot.surface;
    *surface = rc_mesh_surface(&scene->mesh, hit.triangle, hit.weights);
    global const rc_material *material = scene->materials + surface->material;
    surface->normal = rc_mesh_mapped_normal(&scene->mesh, hit.triangle, surface, material, scene->textures);
    // At the outline of a smoothed shape, the normal can face away from the eye although the triangle does
    // not.
    if (dot(surface->normal, eye) * dot(surface->face_normal, eye) <= 0)
        surface->normal = surface->face_normal;
    spot.bsdf = rc_material_bsdf(material, scene->textures, surface->uv, surface->color);
    spot.emission = rc_material_emission(material, scene->textures, surface->uv);
    spot.opacity = rc_material_opacity(material, scene->textures, surface->uv, surface->color);
    return spot;
}

// The share of light that passes along the ray. Any hit tells, unless it is on something see-through.
static float clearness(const Scene *scene, rc_ray ray, float limit) {
    if (distance_to_ground(scene, ray) < limit) return 0;
    rc_hit hit = rc_mesh_any(&scene->mesh, ray, limit);
    if (hit.triangle < 0) return 1;
    if (scene->materials[scene->mesh.corners[3 * hit.triangle].material].cutoff < 0) return 0;
    float share = 1;
    for (int layer = 0; layer < MAX_LAYERS && share > 0; layer++) {
        hit = rc_mesh_nearest(&scene->mesh, ray, limit);
        if (hit.triangle < 0) return share;
        rc_surface surface = rc_mesh_surface(&scene->mesh, hit.triangle, hit.weights);
        share *= 1 - rc_material_opacity(scene->materials + surface.material, scene->textures, surface.uv,
                                         surface.color);
        ray = rc_surface_ray(&surface, ray.direction);
        limit -= hit.distance;
    }
    return 0;
}

typedef struct {
    float3 direction, light;
    float density, distance;
} Aim;

static Aim aim_at_sky(const Scene *scene, float2 u, float choice) {
    Aim aim = {.distance = RC_MISS};
    float3 in_sky = rc_sky_sample(&scene->sky, u, choice, &aim.density);
    aim.direction = to_file(scene, in_sky);
    aim.light = scene->sky_strength * rc_sky_light(&scene->sky, in_sky);
    return aim;
}

static Aim aim_at_lamp(const Scene *scene, float3 from, float2 u, float choice) {
    rc_lamp_place place = rc_lamps_sample(scene->lamps, &scene->mesh, u, choice);
    rc_surface lamp = rc_mesh_surface(&scene->mesh, place.triangle, place.weights);
    global const rc_material *material = scene->materials + lamp.material;
    float3 offset = lamp.point - from;
    float distance = max(length(offset), 1e-15f);
    Aim aim = {.direction = offset / distance, .distance = 0.999f * distance};
    aim.density = rc_lamps_density(scene->lamps, &scene->mesh, place.triangle, offset);
    aim.light = rc_material_emission(material, scene->textures, lamp.uv) *
                rc_material_opacity(material, scene->textures, lamp.uv, lamp.color);
    return aim;
}

// Whether the smooth normal and the triangle agree on which side a direction lies. If not, light would leak.
static bool sides_agree(const rc_surface *surface, float3 direction) {
    return dot(direction, surface->normal) * dot(direction, surface->face_normal) > 0;
}

// What reaches the eye straight from the sky and from the lamps, by a ray aimed at each.
static float3 direct_light(const Scene *scene, const Spot *spot, float3 eye, rc_sobol *numbers) {
    float3 sum = (float3)(0);
    int end = rc_lamps_exist(scene->lamps, &scene->mesh) ? 2 : 1;
    for (int source = scene->sky_strength > 0 ? 0 : 1; source < end; source++) {
        float2 u = rc_sobol_float2(numbers);
        float choice = rc_sobol_float(numbers);
        Aim aim =
            source == 0 ? aim_at_sky(scene, u, choice) : aim_at_lamp(scene, spot->surface.point, u, choice);
        rc_scattering scattering = rc_bsdf_evaluate(spot->bsdf, spot->surface.normal, eye, aim.direction);
        float3 light = aim.light * scattering.value;
        if (!(aim.density > 0 && largest(light) > 0 && sides_agree(&spot->surface, aim.direction))) continue;
        float clear = clearness(scene, rc_surface_ray(&spot->surface, aim.direction), aim.distance);
        sum += light * (clear * rc_mis_weight(aim.density, scattering.density) / aim.density);
    }
    return sum;
}

static bool is_mirror_or_glass(rc_bsdf bsdf) {
    return bsdf.roughness < 0.2f && max(bsdf.metalness, bsdf.transmission) > 0.5f;
}

static float3 capped(float3 light, float cap) {
    return cap > 0 && largest(light) > cap ? light * (cap / largest(light)) : light;
}

static Result trace(const Scene *scene, rc_ray ray, int bounces, float glints, rc_sobol *numbers,
                    rc_pcg *rng) {
    Result result = {.albedo = (float3)(1)};
    float3 carried = (float3)(1), last_point = ray.origin;
    float last_density = 0; // of the last bounce, or 0 for the camera's ray
    bool has_met_rough = false;
    for (int bounce = 0, layers = 0; layers < MAX_LAYERS;) {
        float to_ground = distance_to_ground(scene, ray), cap = has_met_rough ? glints : 0;
        rc_hit hit = rc_mesh_nearest(&scene->mesh, ray, to_ground);
        if (hit.triangle < 0 && to_ground == RC_MISS) {
            float3 in_sky = from_file(scene, ray.direction);
            float3 seen = scene->sky_strength * rc_sky_light(&scene->sky, in_sky);
            if (!has_met_rough) result.albedo *= min(seen, 1.0f);
            if (last_density > 0) seen *= rc_mis_weight(last_density, rc_sky_density(&scene->sky, in_sky));
            result.light += capped(carried * seen, cap);
            break;
        }
        float3 eye = -ray.direction;
        Spot spot = hit.triangle < 0 ? spot_on_ground(scene, rc_ray_at(ray, to_ground))
                                     : spot_on_mesh(scene, hit, eye);
        if (spot.opacity < 1 && rc_pcg_float(rng) >= spot.opacity) {
            ray = rc_surface_ray(&spot.surface, ray.direction);
            layers++;
            continue;
        }
        float3 light = spot.emission;
        if (last_density > 0 && largest(light) > 0)
            light *= rc_mis_weight(last_density, rc_lamps_density(scene->lamps, &scene->mesh, hit.triangle,
                                                                  spot.surface.point - last_point));
        if (bounce < bounces) light += direct_light(scene, &spot, eye, numbers);
        result.light += capped(carried * light, cap);
        if (!has_met_rough) {
            result.albedo *= min(spot.bsdf.color + spot.emission, 1.0f);
            result.normal = dot(spot.surface.normal, eye) > 0 ? spot.surface.normal : -spot.surface.normal;
            has_met_rough = !is_mirror_or_glass(spot.bsdf);
        }
        if (bounce++ == bounces) break;

        float2 u = rc_sobol_float2(numbers);
        float3 direction = rc_bsdf_sample(spot.bsdf, spot.surface.normal, eye, u, rc_sobol_float(numbers));
        if (!sides_agree(&spot.surface, direction)) break;
        rc_scattering scattering = rc_bsdf_evaluate(spot.bsdf, spot.surface.normal, eye, direction);
        if (!(scattering.density > 0)) break;
        carried *= scattering.value / scattering.density;
        last_density = scattering.density, last_point = spot.surface.point;
        ray = rc_surface_ray(&spot.surface, direction);

        // Russian roulette: most dim paths end, and the others make up for them.
        float survival = min(4 * largest(carried), 1.0f);
        if (rc_pcg_float(rng) >= survival) break;
        carried /= survival;
    }
    return result;
}

static rc_ray camera_ray(const Scene *scene, rc_camera camera, float2 position, float turn) {
    rc_ray ray = rc_scene_ray(camera, position);
    float3 offset = ray.origin - camera.target, direction = ray.direction;
    // A camera that only frames the mesh has taken y for up.
    if (camera.is_given) offset = from_file(scene, offset), direction = from_file(scene, direction);
    rc_mat3 round = rc_mat3_rotation_y(radians(turn));
    return rc_ray_new(camera.target + to_file(scene, rc_mat3_apply(round, offset)),
                      to_file(scene, rc_mat3_apply(round, direction)));
}

kernel void render(int width, int height, global float3 *out, global float3 *albedo, global float3 *normal,
                   uint seed, uint frame_seed, int sample, RC_MESH_ARGUMENTS, RC_LAMPS_ARGUMENTS,
                   RC_SKY_ARGUMENTS, global const rc_material *mesh_materials,
                   global const rc_textures *mesh_textures, rc_camera mesh_camera, float turn, float zoom,
                   float sky_turn, float sky_strength, int ground, int z_up, int bounces, float glints) {
    Scene scene = {.mesh = RC_MESH,
                   .sky = RC_SKY,
                   .materials = mesh_materials,
                   .textures = mesh_textures,
                   .lamps = lamps,
                   .up = z_up ? (float3)(0, 0, 1) : (float3)(0, 1, 0),
                   .sky_strength = sky_strength,
                   .has_ground = ground && !mesh_camera.is_given};
    scene.sky.turn = sky_turn / 360;
    scene.ground_level = dot(mesh_camera.low, scene.up) - 1e-4f * length(mesh_camera.high - mesh_camera.low);
    int2 pixel = rc_pixel(width);
    size_t index = rc_index(pixel, width);
    rc_sobol numbers = rc_sobol_new(sample, frame_seed, index);
    rc_pcg rng = rc_pcg_new(seed, index);
    float2 position = rc_subpixel_position(pixel, rc_sobol_float2(&numbers), width, height) / zoom;
    Result result =
        trace(&scene, camera_ray(&scene, mesh_camera, position, turn), bounces, glints, &numbers, &rng);
    out[index] = result.light;
    albedo[index] = result.albedo;
    normal[index] = result.normal;
}
