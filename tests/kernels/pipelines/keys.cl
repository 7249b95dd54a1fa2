// Each kernel draws the values that it was given.
#pragma runcl size 1x1

typedef enum { LOW, MIDDLE, HIGH } Level;

typedef struct {
    float gain;
    int shift;
} Look;

kernel void number(float v, global float4 *out) {
    out[get_global_id(0)] = v;
}

kernel void squared(float v, global float4 *out) {
    out[get_global_id(0)] = v * v;
}

kernel void whole(int v, global float4 *out) {
    out[get_global_id(0)] = v;
}

kernel void level(Level v, global float4 *out) {
    out[get_global_id(0)] = (int)v;
}

kernel void vector(float3 v, global float4 *out) {
    out[get_global_id(0)] = (float4)(v, 1);
}

kernel void word(uint v, global uint *out) {
    out[get_global_id(0)] = v;
}

kernel void fields(Look look, global float4 *out) {
    out[get_global_id(0)] = (float4)(look.gain, look.shift, 0, 1);
}

kernel void timed(float v, float time, global const float4 *src, global float4 *out) {
    out[get_global_id(0)] = (float4)(v, time, src[0].x, 1);
}

kernel void pointer(float2 mouse, global float4 *out) {
    out[get_global_id(0)] = (float4)(mouse, 0, 1);
}
