// Inputs of many types, which no kernel changes.
#pragma runcl over 1

typedef int3 Triangle[3];

kernel void keep(global const uint *words, global const ulong *longs, global const char *bytes,
                 global const short *volume, global const half *halves, global const float3 *points,
                 global const float2 *pairs, global const Triangle *triangles, global const float *odd) {}
