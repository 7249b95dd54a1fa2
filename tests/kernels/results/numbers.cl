// Buffers of many types and shapes. Each holds a formula of its index.
#pragma runcl param n=6
#pragma runcl buffer words count=n
#pragma runcl buffer longs count=n
#pragma runcl buffer bytes size=n,2
#pragma runcl buffer volume size=n,2,3
#pragma runcl buffer halves count=n
#pragma runcl buffer points count=n
#pragma runcl buffer pairs count=n
#pragma runcl buffer triangles count=n
#pragma runcl buffer odd count=4
#pragma runcl over n

typedef int3 Triangle[3];

kernel void fill(int n, int frame, global uint *words, global ulong *longs, global char *bytes,
                 global short *volume, global half *halves, global float3 *points, global float2 *pairs,
                 global Triangle *triangles, global float *odd) {
    int i = get_global_id(0);
    if (i >= n) return;
    words[i] = i * 2654435761u + frame;
    longs[i] = ULONG_MAX - i;
    for (int row = 0; row < 2; row++) bytes[row * n + i] = (char)(i % 100 * (1 - 2 * row));
    for (int row = 0; row < 6; row++) volume[row * n + i] = (short)(100 * row + i % 100);
    vstore_half(i % 100 / 4.f, i, halves);
    ((global float4 *)points)[i] = (float4)(i, i + 0.5f, -i, 99);
    pairs[i] = (float2)(i * 0.1f, 1000 * i);
    for (int corner = 0; corner < 3; corner++) triangles[i][corner] = (int3)(i, corner, -1);
    // A NaN with a payload, both infinities, and the negative zero.
    if (i == 0) vstore4((uint4)(0x7fa00001, 0x7f800000, 0xff800000, 0x80000000), 0, (global uint *)odd);
}
