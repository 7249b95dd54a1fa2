// A file that carries its whole recipe.
#include "show.h"
#pragma runcl size 8x2
#pragma runcl param gain=0.5 range=0:10 help="How bright it is"
#pragma runcl param tint=#ff8000
#pragma runcl param steps=2 range=0:8
#pragma runcl input table=3, 4, 5
#pragma runcl buffer state count=2*table_count
#pragma runcl pass grow repeat=steps over=state

typedef struct {
    float near;
    float3 at[2];
    enum { FLAT, ROUND } lens;
} Camera;

kernel void grow(global float *state) {
    state[get_global_id(0)] += 1;
}

kernel void render(int width, float gain, float3 tint, global const float *table, global const float *state,
                   global float *out) {
    SHOW(width, gain, tint.y, table[0], state[0]);
}

kernel void spare(Camera camera, float4 mouse, float time, global float *out) {
    SHOW(camera.near);
}
