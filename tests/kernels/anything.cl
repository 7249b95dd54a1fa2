// Every pixel depends on all that a job can say, and on the state that its kernels carry.
#include <runcl/random.h>

#pragma runcl size 6x4
#pragma runcl param gain=1 range=0:4
#pragma runcl param rounds=1
#pragma runcl param look.tint=0.5
#pragma runcl set table=1,2,3
#pragma runcl buffer state
#pragma runcl pass stir repeat=rounds

#ifndef SALT
#define SALT 0
#endif

typedef struct {
    float tint;
    int shift;
} Look;

kernel void stir(uint seed, float time, int iteration, global uint *state) {
    int i = get_global_id(0);
    state[i] = rc_hash(state[i] + seed + as_uint(time) + iteration + i);
}

static float4 colour_of(uint bits, float gain, Look look) {
    return gain * look.tint * convert_float4(as_uchar4(rc_hash(bits + look.shift + SALT))) / 255;
}

kernel void render(uint seed, float time, float dt, float4 mouse, float gain, Look look,
                   global const uchar *table, int table_count, global const uint *state, global float4 *out) {
    int i = get_global_id(0);
    uint bits = state[i] + seed + as_uint(time) + as_uint(dt) + as_uint(mouse.x) + table[i % table_count];
    out[i] = colour_of(bits, gain, look);
}

// For a pass after the mean.
kernel void grade(float gain, global float4 *out) {
    out[get_global_id(0)] = gain * out[get_global_id(0)] * out[get_global_id(0)].yzxw + 0.125f;
}

// Its samples change the state too.
kernel void restless(uint seed, float time, float4 mouse, float gain, Look look, global const uchar *table,
                     global uint *state, global float4 *out) {
    int i = get_global_id(0);
    state[i] = rc_hash(state[i] + seed + as_uint(time) + as_uint(mouse.x) + table[0]);
    out[i] = colour_of(state[i], gain, look);
}
