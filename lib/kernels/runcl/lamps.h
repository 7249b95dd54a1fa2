// Aiming rays at the triangles of the input `mesh` that give light, from both their sides. The include brings
// a table of their power. A kernel takes RC_LAMPS_ARGUMENTS besides RC_MESH_ARGUMENTS.
#pragma once
#include <runcl/mesh.h>
#include <runcl/odds.h>

#pragma runcl buffer lamps_strongest count=1
#pragma runcl buffer lamps count=mesh_count/3
#pragma runcl pass rc_lamps_measure once over=lamps
#pragma runcl pass rc_lamps_weigh once over=lamps
#pragma runcl pass rc_lamps_sum once over=lamps repeat=27

#define RC_LAMPS_ARGUMENTS global const ulong *lamps

// A place on a lamp.
typedef struct {
    int triangle;
    float2 weights; // for rc_mesh_surface
} rc_lamp_place;

static inline float rc__area_of(global const rc_vertex *corners) {
    return length(
               cross(corners[1].position - corners[0].position, corners[2].position - corners[0].position)) /
           2;
}

static inline float rc__power_of(global const rc_vertex *corners, global const rc_material *materials) {
    float light = rc_luminance(materials[corners->material].emission);
    return light > 0 ? fmin(light * rc__area_of(corners), MAXFLOAT) : 0;
}

kernel void rc_lamps_measure(global const rc_vertex *mesh, global const rc_material *mesh_materials,
                             global float *lamps_strongest) {
    float power = rc__power_of(mesh + 3 * get_global_id(0), mesh_materials);
    if (power > 0) rc_atomic_max(lamps_strongest, power);
}

kernel void rc_lamps_weigh(global const rc_vertex *mesh, global const rc_material *mesh_materials,
                           global const float *lamps_strongest, global ulong *lamps) {
    float power = rc__power_of(mesh + 3 * get_global_id(0), mesh_materials);
    lamps[get_global_id(0)] = power > 0 ? (ulong)(power / *lamps_strongest * 0x1p32f) : 0;
}

kernel void rc_lamps_sum(global const ulong *lamps_prev, global ulong *lamps, int iteration) {
    rc__sum_odds(lamps_prev, lamps, iteration);
}

static inline bool rc_lamps_exist(global const ulong *lamps, const rc_mesh *mesh) {
    return lamps[mesh->triangles - 1] > 0;
}

// A place, as likely as it is bright, from three uniform numbers. There must be lamps.
static inline rc_lamp_place rc_lamps_sample(global const ulong *lamps, const rc_mesh *mesh, float2 u,
                                            float choice) {
    rc_lamp_place place;
    place.triangle = rc__choose(lamps, mesh->triangles, rc__bits_of(choice, u.x));
    place.weights = sqrt(u.x) * (float2)(u.y, 1 - u.y);
    return place;
}

// With which that gives a place on this triangle, per solid angle, for a viewer from whom the place lies at
// `offset`. It is 0 for a triangle that gives no light.
static inline float rc_lamps_density(global const ulong *lamps, const rc_mesh *mesh, int triangle,
                                     float3 offset) {
    float chance = rc__chance_of(lamps, mesh->triangles, triangle);
    if (chance == 0) return 0;
    global const rc_vertex *corners = mesh->corners + 3 * triangle;
    float3 area =
        cross(corners[1].position - corners[0].position, corners[2].position - corners[0].position) / 2;
    float seen = fabs(dot(area, normalize(offset))) / dot(offset, offset);
    return chance / fmax(seen, 1e-20f);
}
