// Numbers of every type, and the built-ins.
#include "show.h"
#pragma runcl size 8x2

typedef float real;
typedef real alias;
typedef unsigned short word;
typedef float3 Colour;
typedef global float *Floats;

kernel void scalars(char c, uchar uc, short s, ushort us, int i, uint ui, long l, ulong ul, float f,
                    global float *out) {
    SHOW(c, uc, s, us, i >> 16, i & 0xffff, ui >> 16, ui & 0xffff, l >> 48, l & 0xffff, ul >> 48, ul & 0xffff,
         f);
}

kernel void vectors(char2 a, uchar3 b, short4 c, ushort8 d, int16 e, uint3 f, long2 g, ulong3 h, float16 m,
                    global float *out) {
    SHOW(a.x, a.y, b.x, b.z, c.x, c.w, d.s0, d.s7, e.s0, e.sf, f.x, f.z, g.x, g.y, h.x, h.z, m.s0, m.sf);
}

#ifdef cl_khr_fp64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
kernel void doubles(double d, double3 v, global float *out) {
    SHOW((float)((d - 1) * 1e12), (float)v.x, (float)v.z);
}
#endif

kernel void aliases(alias gain, word level, Colour tint, Floats out) {
    SHOW(gain, level, tint.x, tint.y, tint.z);
}

kernel void colours(float4 reals, uchar4 bytes, uint packed, global float *out) {
    SHOW(reals.x, reals.y, reals.z, reals.w, bytes.x, bytes.y, bytes.z, bytes.w, packed & 255, packed >> 24);
}

kernel void builtins(global float *out, float4 mouse, uchar sample, float time, float dt, long frame,
                     float height, ushort width, int iteration) {
    SHOW(width, height, time, dt, frame, sample, iteration, mouse.x, mouse.y, mouse.z, mouse.w);
}

kernel void seeded(uint seed, global float *out) {
    SHOW(seed >> 16, seed & 0xffff);
}

kernel void positional(uint a, short b, global float *out, int2 extra) {
    SHOW(a, b, extra.x, extra.y);
}

// PoCL renames an argument that is called like a built-in function.
kernel void named(float length, int imageW, global float *out) {
    SHOW(length, imageW);
}
