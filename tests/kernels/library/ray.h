#include "expect.h"
#include <runcl/ray.h>

static rc_ray along_z(float x, float y, float z) {
    return rc_ray_new(V3(x, y, z), V3(0, 0, 1));
}

static void check_intersections(Log *results) {
    const float3 origin = V3(0, 0, 0), low = V3(-1, -2, 3), high = V3(1, 2, 7);
    NEAR3(rc_ray_at(along_z(1, 2, 3), 4), V3(1, 2, 7));

    NEAR(rc_hit_sphere(along_z(3, 0, -10), origin, 5), 6);
    NEAR(rc_hit_sphere(along_z(3, 0, 1), origin, 5), 3);
    HOLDS(rc_hit_sphere(along_z(3, 0, 10), origin, 5) == RC_MISS);
    HOLDS(rc_hit_sphere(along_z(0.011f, 0, -1e4f), origin, 0.01f) == RC_MISS);
    HOLDS(rc_hit_sphere(along_z(0.009f, 0, -1e4f), origin, 0.01f) < RC_MISS);

    NEAR(rc_hit_plane(along_z(0, 0, -1), V3(0, 0.6f, -0.8f), -4), 6);
    HOLDS(rc_hit_plane(along_z(0, 0, 3), V3(0, 0, 1), 2) == RC_MISS);
    HOLDS(rc_hit_plane(along_z(0, 0, 0), V3(0, 1, 0), 2) == RC_MISS);

    NEAR2(rc_box_span(along_z(0, 0, 4), low, high), V2(-1, 3));
    NEAR(rc_hit_box(along_z(0, 0, 0), low, high), 3);
    NEAR(rc_hit_box(along_z(0, 0, 4), low, high), 3);
    NEAR(rc_hit_box(along_z(-1, 0, 0), low, high), 3);
    NEAR(rc_hit_box(rc_ray_new(V3(4, 0, 0), V3(-0.6f, 0, 0.8f)), low, high), 5);
    HOLDS(rc_hit_box(along_z(1.5f, 0, 0), low, high) == RC_MISS);
    HOLDS(rc_hit_box(along_z(0, 0, 8), low, high) == RC_MISS);
    NEAR3(rc_box_normal(V3(1, 1.9f, 4), low, high), V3(1, 0, 0));
    NEAR3(rc_box_normal(V3(0, -2, 4), low, high), V3(0, -1, 0));
    NEAR3(rc_box_normal(V3(0, 0, 3), low, high), V3(0, 0, -1));

    const float3 a = V3(0, 0, 2), b = V3(4, 0, 6), c = V3(0, 2, 2);
    float2 weights = V2(0, 0);
    NEAR(rc_hit_triangle(along_z(1, 1, 0), a, b, c, &weights), 3);
    NEAR2(weights, V2(0.25f, 0.5f));
    NEAR(rc_hit_triangle(along_z(1, 1, 0), a, c, b, &weights), 3);
    HOLDS(rc_hit_triangle(along_z(3, 1, 0), a, b, c, &weights) == RC_MISS);
    HOLDS(rc_hit_triangle(along_z(-1, 1, 0), a, b, c, &weights) == RC_MISS);
    HOLDS(rc_hit_triangle(along_z(1, 1, 4), a, b, c, &weights) == RC_MISS);
    HOLDS(rc_hit_triangle(along_z(0, 0, 0), a, a, c, &weights) == RC_MISS);
}

static void check_optics(Log *results) {
    const float3 eye = V3(1, 2, 3), up = V3(0, 1, 0);
    NEAR3(rc_camera_ray(V2(0, 0), eye, V3(4, 6, 3), 40).origin, eye);
    NEAR3(rc_camera_ray(V2(0, 0), eye, V3(4, 6, 3), 40).direction, V3(0.6f, 0.8f, 0));
    NEAR3(rc_camera_ray(V2(2, 2), eye, V3(1, 2, 0), 90).direction, V3(2, 2, -1) / 3);
    NEAR3(rc_camera_ray(V2(2, 2), eye, eye - up, 90).direction, V3(2, -1, -2) / 3);

    const float3 slant = V3(0.8f, -0.6f, 0);
    NEAR3(rc_reflect(slant, up), V3(0.8f, 0.6f, 0));
    NEAR3(rc_refract(slant, up, 0.75f), V3(0.6f, -0.8f, 0));
    NEAR3(rc_refract(slant, up, 1.5f), V3(0, 0, 0));
    NEAR(rc_fresnel(-up, up, 1 / 1.5f), 0.04f);
    NEAR(rc_fresnel(slant, up, 0.75f), 0.28f * 0.28f / 2); // Brewster's angle: one polarisation is left
    NEAR(rc_fresnel(slant, up, 1.5f), 1);
}
