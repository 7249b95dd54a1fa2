// Casts the same rays as embreerays.c, and leaves 1 where they hit.
#include <runcl/mesh.h>

#pragma runcl fast-math

// From -1 to 1.
static float draw(uint *state) {
    *state = *state * 747796405u + 2891336453u;
    uint bits = (*state >> ((*state >> 28) + 4) ^ *state) * 277803737u;
    return (bits >> 8) * 0x1p-23f - 1;
}

static float3 draw_point(uint *state) {
    float x = draw(state), y = draw(state);
    return (float3)(x, y, draw(state));
}

kernel void render(int width, int height, global float *out, RC_MESH_ARGUMENTS, int scattered) {
    rc_mesh scene = RC_MESH;
    int x = get_global_id(0), y = get_global_id(1);
    float3 origin = (float3)(0, 0, 3), target = (float3)(2.0f * x / width - 1, 2.0f * y / height - 1, 0);
    uint state = y * width + x;
    if (scattered) origin = draw_point(&state), target = draw_point(&state);
    out[y * width + x] =
        rc_mesh_nearest(&scene, rc_ray_new(origin, normalize(target - origin)), RC_MISS).triangle >= 0;
}
