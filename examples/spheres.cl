// Sphere tracing: balls that melt into a ring, with soft shadows and a reflection.
//     runcl spheres.cl --duration 6 spheres.mp4
#include <runcl/color.h>
#include <runcl/pixel.h>
#include <runcl/sdf.h>

#pragma runcl lanes
#pragma runcl aa 2
#pragma runcl tonemap aces
#pragma runcl param eye=2.6,2.3,3.9 range=-10:10 orbit help="Where the camera is"
#pragma runcl param blend=0.35 range=0:1 help="How far the shapes melt together"
#pragma runcl param tint=#f04010 help="The colour of the ring"
#pragma runcl param softness=0.12 range=0:0.5 help="The width of a shadow's edge, in radians"

#define BALLS 5
#define HORIZON 30.0f

typedef struct {
    float2 turn; // cosine and sine of the ring's angle
    float blend;
} Pose;

static float2 turned(float2 p, float2 turn) {
    return turn.x * p + turn.y * (float2)(-p.y, p.x);
}

static float ring(float3 p, Pose pose) {
    const float2 fifth_of_a_turn = (float2)(0.309017f, 0.951057f);
    float gap = rc_sdf_torus(p - (float3)(0, 0.36f, 0), 1.3f, 0.09f);
    float2 place = 1.3f * pose.turn;
    for (int i = 0; i < BALLS; i++, place = turned(place, fifth_of_a_turn))
        gap = rc_sdf_union(gap, rc_sdf_sphere(p - (float3)(place.x, 0.36f, place.y), 0.34f), pose.blend);
    return gap;
}

static float globe(float3 p) {
    return rc_sdf_sphere(p - (float3)(0, 0.75f, 0), 0.75f);
}

static float scene(float3 p, Pose pose) {
    // From afar one ball stands in for everything, which saves most of the work.
    float bound = rc_sdf_sphere(p, 2);
    return fmin(p.y, bound > 1 ? bound : fmin(ring(p, pose), globe(p)));
}

RC_SDF_SCENE(scene, Pose)

static float3 sun(void) {
    return normalize((float3)(-0.75f, 0.7f, 0.3f));
}

static float3 sky(float3 direction) {
    float3 air = mix((float3)(0.75f, 0.7f, 0.66f), (float3)(0.08f, 0.2f, 0.55f), sqrt(fabs(direction.y)));
    return air + (float3)(12, 10, 7) * smoothstep(0.985f, 0.995f, dot(direction, sun()));
}

static float3 floor_color(float3 p) {
    int2 tile = convert_int2(floor(p.xz));
    return (tile.x + tile.y) & 1 ? (float3)(0.3f, 0.29f, 0.28f) : (float3)(0.17f, 0.18f, 0.2f);
}

static float3 light_at(float3 p, float3 normal, float softness, Pose pose) {
    float facing = fmax(dot(normal, sun()), 0.0f);
    if (facing > 0) facing *= scene_shadow(rc_ray_new(p, sun()), 5, softness, pose);
    float open = scene_occlusion(p, normal, 0.6f, pose) * (0.7f + 0.3f * normal.y);
    return facing * (float3)(1.5f, 1.25f, 0.95f) + open * (float3)(0.2f, 0.27f, 0.42f);
}

RC_SHADER_WITH(at, (float3, eye)(float, blend)(float3, tint)(float, softness)) {
    Pose pose = {(float2)(cos(at.time), sin(at.time)), blend};
    rc_ray ray = rc_camera_ray(at.position, eye, (float3)(0, 0.35f, 0), 34);
    float3 color = (float3)(0), carried = (float3)(1);
    for (int bounce = 0; bounce < 3; bounce++) {
        float t = scene_trace(ray, HORIZON, pose);
        if (t == RC_MISS) return color + carried * sky(ray.direction);

        float3 p = rc_ray_at(ray, t), normal = scene_normal(p, pose);
        bool on_floor = p.y <= scene(p, pose), on_globe = globe(p) < 0.01f;
        float3 paint = on_floor ? floor_color(p) : on_globe ? (float3)(0.02f) : rc_srgb_to_linear(tint);
        p += 0.003f * normal;
        float3 lit = paint * light_at(p, normal, softness, pose);
        color += carried * mix(lit, sky(ray.direction), smoothstep(6, HORIZON, t));
        if (on_floor) break;

        carried *= on_globe ? 0.7f : rc_fresnel(ray.direction, normal, 1 / 1.6f);
        ray = rc_ray_new(p, rc_reflect(ray.direction, normal));
    }
    return color;
}
