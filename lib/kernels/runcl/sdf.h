// Signed distances, negative inside, to shapes around the origin; ways to join them; and sphere tracing.
#pragma once
#include <runcl/ray.h>

static inline float rc_sdf_sphere(float3 p, float radius) {
    return length(p) - radius;
}

// `extent` reaches from the centre to a corner. Subtract r from any distance to round the shape by r.
static inline float rc_sdf_box(float3 p, float3 extent) {
    float3 out = fabs(p) - extent;
    return length(fmax(out, 0.0f)) + fmin(fmax(out.x, fmax(out.y, out.z)), 0.0f);
}

// Everything within `radius` of the line from a to b.
static inline float rc_sdf_capsule(float3 p, float3 a, float3 b, float radius) {
    float3 line = b - a;
    float along = clamp(dot(p - a, line) / fmax(dot(line, line), FLT_MIN), 0.0f, 1.0f);
    return length(p - a - along * line) - radius;
}

// Solid where dot(p, normal) < offset.
static inline float rc_sdf_plane(float3 p, float3 normal, float offset) {
    return dot(p, normal) - offset;
}

static inline float rc_sdf_circle(float2 p, float radius) {
    return length(p) - radius;
}

static inline float rc_sdf_rectangle(float2 p, float2 extent) {
    float2 out = fabs(p) - extent;
    return length(fmax(out, 0.0f)) + fmin(fmax(out.x, out.y), 0.0f);
}

static inline float rc_sdf_segment(float2 p, float2 a, float2 b, float radius) {
    return rc_sdf_capsule((float3)(p, 0), (float3)(a, 0), (float3)(b, 0), radius);
}

// These two are a circle and a rectangle, turned about the y axis.
static inline float rc_sdf_torus(float3 p, float ring_radius, float tube_radius) {
    return rc_sdf_circle((float2)(length(p.xz) - ring_radius, p.y), tube_radius);
}

static inline float rc_sdf_cylinder(float3 p, float radius, float half_height) {
    return rc_sdf_rectangle((float2)(length(p.xz), p.y), (float2)(radius, half_height));
}

// Both shapes, melted together where their distances differ by less than `blend`; 0 leaves a crease.
static inline float rc_sdf_union(float a, float b, float blend) {
    float overlap = fmax(blend - fabs(a - b), 0.0f);
    return fmin(a, b) - overlap * overlap / fmax(4 * blend, FLT_MIN);
}

static inline float rc_sdf_intersect(float a, float b, float blend) {
    return -rc_sdf_union(-a, -b, blend);
}

// a without b.
static inline float rc_sdf_subtract(float a, float b, float blend) {
    return rc_sdf_intersect(a, -b, blend);
}

// Folds space so that a shape repeats every `period`. An axis whose period is 0 is left alone.
static inline float3 rc_sdf_repeat(float3 p, float3 period) {
    return p - period * floor(p / select(period, (float3)(1), period == 0) + 0.5f);
}

// Anticlockwise by `angle` radians. In 3D: p.xz = rc_rotate(p.xz, angle).
static inline float2 rc_rotate(float2 p, float angle) {
    return cos(angle) * p + sin(angle) * (float2)(-p.y, p.x);
}

// To change either, define it before including this header.
#ifndef RC_SDF_STEPS
#define RC_SDF_STEPS 256
#endif
#ifndef RC_SDF_EPSILON
#define RC_SDF_EPSILON 1e-4f // a surface this near is hit; it grows with distance beyond 1
#endif

// OpenCL C has no function pointers, so a macro writes the tracer. After your
//     float scene(float3 p, Context context)
// where Context is any type that carries what the scene depends on, RC_SDF_SCENE(scene, Context) defines:
//     float  scene_trace(ray, limit, context)             the distance to the surface, or RC_MISS
//     float3 scene_normal(p, context)
//     float  scene_shadow(ray, limit, softness, context)  0 in full shadow, 1 in full light
//     float  scene_occlusion(p, normal, reach, context)   0 in a deep crease, 1 in the open
#define RC_SDF_SCENE(scene, Context)                                                                         \
    RC__SDF_TRACE(scene##_trace, scene, Context)                                                             \
    RC__SDF_NORMAL(scene##_normal, scene, Context)                                                           \
    RC__SDF_SHADOW(scene##_shadow, scene, Context)                                                           \
    RC__SDF_OCCLUSION(scene##_occlusion, scene, Context)

// Locals carry the prefix here, so that they cannot hide the user's function. A ray that runs out of steps
// is creeping along a surface, and counts as a hit.
#define RC__SDF_TRACE(name, scene, Context)                                                                  \
    static inline float name(rc_ray rc_path, float rc_limit, Context rc_context) {                           \
        float rc_t = 0;                                                                                      \
        for (int rc_step = 0; rc_step < RC_SDF_STEPS && rc_t < rc_limit; rc_step++) {                        \
            float rc_gap = scene(rc_ray_at(rc_path, rc_t), rc_context);                                      \
            if (rc_gap < RC_SDF_EPSILON * fmax(rc_t, 1.0f)) break;                                           \
            rc_t += rc_gap;                                                                                  \
        }                                                                                                    \
        return rc_t < rc_limit ? rc_t : RC_MISS;                                                             \
    }

// The gradient, from the four corners of a small tetrahedron.
#define RC__SDF_NORMAL(name, scene, Context)                                                                 \
    static inline float3 name(float3 rc_p, Context rc_context) {                                             \
        float3 rc_sum = (float3)(0);                                                                         \
        for (int rc_i = 0; rc_i < 4; rc_i++) {                                                               \
            float rc_x = rc_i & 1 ? 1.0f : -1.0f, rc_y = rc_i & 2 ? 1.0f : -1.0f;                            \
            float3 rc_corner = (float3)(rc_x, rc_y, rc_x * rc_y);                                            \
            rc_sum += rc_corner * scene(rc_p + 5 * RC_SDF_EPSILON * rc_corner, rc_context);                  \
        }                                                                                                    \
        return normalize(rc_sum);                                                                            \
    }

// The narrowest angle by which the ray clears anything, as a share of `softness` radians.
#define RC__SDF_SHADOW(name, scene, Context)                                                                 \
    static inline float name(rc_ray rc_path, float rc_limit, float rc_softness, Context rc_context) {        \
        float rc_light = 1, rc_t = 100 * RC_SDF_EPSILON;                                                     \
        for (int rc_step = 0; rc_step < RC_SDF_STEPS && rc_t < rc_limit; rc_step++) {                        \
            float rc_gap = scene(rc_ray_at(rc_path, rc_t), rc_context);                                      \
            if (rc_gap < RC_SDF_EPSILON) return 0;                                                           \
            if (rc_gap < rc_light * rc_softness * rc_t) rc_light = rc_gap / (rc_softness * rc_t);            \
            rc_t += rc_gap;                                                                                  \
        }                                                                                                    \
        return rc_light;                                                                                     \
    }

// In the open, a point some way along the normal is that far from everything.
#define RC__SDF_OCCLUSION(name, scene, Context)                                                              \
    static inline float name(float3 rc_p, float3 rc_normal, float rc_reach, Context rc_context) {            \
        float rc_open = 0;                                                                                   \
        for (int rc_i = 1; rc_i <= 5; rc_i++) {                                                              \
            float rc_away = rc_reach * rc_i / 5;                                                             \
            rc_open += clamp(scene(rc_p + rc_away * rc_normal, rc_context) / rc_away, 0.0f, 1.0f);           \
        }                                                                                                    \
        return rc_open / 5;                                                                                  \
    }
