#include "expect.h"
#include <runcl/sdf.h>

// Most distances are sides of a 3-4-5 triangle.
static void check_shapes(Log *results) {
    NEAR(rc_sdf_sphere(V3(0, 3, -4), 2), 3);
    NEAR(rc_sdf_box(V3(-4, 0, 7), V3(1, 2, 3)), 5);
    NEAR(rc_sdf_box(V3(0, 0, 2.75f), V3(1, 2, 3)), -0.25f);
    NEAR(rc_sdf_capsule(V3(1, 3, 4), V3(0, 0, 0), V3(2, 0, 0), 1), 4);
    NEAR(rc_sdf_capsule(V3(5, 4, 0), V3(0, 0, 0), V3(2, 0, 0), 1), 4);
    NEAR(rc_sdf_capsule(V3(1, 4, 5), V3(1, 1, 1), V3(1, 1, 1), 1), 4);
    NEAR(rc_sdf_plane(V3(9, 5, 0), V3(0, 0.8f, 0.6f), 1), 3);
    NEAR(rc_sdf_torus(V3(3, 4, 4), 2, 0.5f), 4.5f);
    NEAR(rc_sdf_cylinder(V3(3, -5, 4), 2, 1), 5);
    NEAR(rc_sdf_cylinder(V3(0, 0.5f, 0), 2, 1), -0.5f);
    NEAR(rc_sdf_circle(V2(3, 4), 6), -1);
    NEAR(rc_sdf_rectangle(V2(4, -6), V2(1, 2)), 5);
    NEAR(rc_sdf_segment(V2(-3, -4), V2(0, 0), V2(1, 1), 0.5f), 4.5f);

    NEAR(rc_sdf_union(1, 3, 1), 1);
    NEAR(rc_sdf_union(2, 2, 1), 1.75f);
    NEAR(rc_sdf_union(2, 2.5f, 1), 1.9375f);
    NEAR(rc_sdf_union(2, 2, 0), 2);
    NEAR(rc_sdf_intersect(1, 3, 1), 3);
    NEAR(rc_sdf_intersect(2, 2, 1), 2.25f);
    NEAR(rc_sdf_subtract(-2, -1, 0), 1);
    NEAR3(rc_sdf_repeat(V3(7, 7, -2.25f), V3(4, 0, 1)), V3(-1, 7, -0.25f));
    NEAR2(rc_rotate(V2(2, 1), M_PI_2_F), V2(-1, 2));
}

static float ball(float3 p, float radius) {
    return length(p) - radius;
}

// A floor at y = 0 under a ceiling.
static float slot(float3 p, float ceiling) {
    return fmin(p.y, ceiling - p.y);
}

RC_SDF_SCENE(ball, float)
RC_SDF_SCENE(slot, float)

static void check_tracer(Log *results) {
    const float3 ahead = V3(0, 0, 1), up = V3(0, 1, 0);
    rc_ray hitting = rc_ray_new(V3(3, 0, -10), ahead), passing = rc_ray_new(V3(5.5f, 0, -10), ahead);
    WITHIN(ball_trace(hitting, 100, 5), 6, 1e-3f);
    HOLDS(ball_trace(hitting, 5.9f, 5) == RC_MISS);
    HOLDS(ball_trace(passing, 100, 5) == RC_MISS);
    WITHIN3(ball_normal(V3(0.6f, 0, -0.8f), 1), V3(0.6f, 0, -0.8f), 1e-3f);

    NEAR(ball_shadow(hitting, 100, 0.1f, 5), 0);
    NEAR(ball_shadow(hitting, 5, 0.1f, 5), 1);
    NEAR(ball_shadow(passing, 100, 0, 5), 1);
    float clearance = atan(0.55f) - asin(5 / length(V2(5.5f, 10)));
    WITHIN(ball_shadow(passing, 100, 0.1f, 5), clearance / 0.1f, 0.02f);

    NEAR(slot_occlusion(V3(0, 0, 0), up, 1, 9), 1);
    NEAR(slot_occlusion(V3(0, 0, 0), up, 1, 1), (1 + 1 + 2 / 3.0f + 1 / 4.0f + 0) / 5);
}
