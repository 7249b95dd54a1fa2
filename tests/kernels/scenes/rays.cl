// Rays against a mesh, and places on its lamps.
#include <runcl/lamps.h>

typedef struct {
    rc_hit nearest, any;
    float3 point, normal;
    int onward; // the triangle that a ray from there meets, if it goes on
} Answer;

kernel void hits(RC_MESH_ARGUMENTS, global const float3 *origins, global const float3 *directions,
                 float limit, global Answer *results) {
    rc_mesh scene = RC_MESH;
    int i = get_global_id(0);
    rc_ray ray = rc_ray_new(origins[i], directions[i]);
    Answer answer = {rc_mesh_nearest(&scene, ray, limit), rc_mesh_any(&scene, ray, limit)};
    if (answer.nearest.triangle >= 0) {
        rc_surface surface = rc_mesh_surface(&scene, answer.nearest.triangle, answer.nearest.weights);
        answer.point = surface.point, answer.normal = surface.normal;
        answer.onward = rc_mesh_nearest(&scene, rc_surface_ray(&surface, ray.direction), RC_MISS).triangle;
    }
    results[i] = answer;
}

typedef struct {
    rc_lamp_place place;
    float density;
} Lit;

// As the origin sees them.
kernel void lamp_places(RC_MESH_ARGUMENTS, RC_LAMPS_ARGUMENTS, global const float3 *numbers,
                        global Lit *results) {
    rc_mesh scene = RC_MESH;
    int i = get_global_id(0);
    rc_lamp_place place = rc_lamps_sample(lamps, &scene, numbers[i].xy, numbers[i].z);
    results[i].place = place;
    results[i].density = rc_lamps_density(lamps, &scene, place.triangle,
                                          rc_mesh_surface(&scene, place.triangle, place.weights).point);
}
