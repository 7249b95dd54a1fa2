// Each work-item takes two matrices and a vector of side N from `numbers`, column by column, and writes
// a v, v a, the columns of a b, of a's transpose and of its inverse, and its determinant. Each fills a
// float4.
#include <runcl/matrix.h>

#define PASTE(a, b, c) a##b##c
#define JOIN(a, b, c) PASTE(a, b, c)
#define MAT(suffix) JOIN(rc_mat, N, suffix)
#define LOAD JOIN(vload, N, )
#define PUT(vector) JOIN(vstore, N, )(vector, 0, (global float *)next++)

kernel void render(global float4 *out, global const float *numbers, int width) {
    if (get_global_id(0) % width != 0) return;
    global const float *mine = numbers + get_global_id(0) / width * (2 * N + 1) * N;
    global float4 *next = out + get_global_id(0);
    MAT() a, b;
    for (int i = 0; i < N; i++) a.column[i] = LOAD(i, mine), b.column[i] = LOAD(N + i, mine);
    PUT(MAT(_apply)(a, LOAD(2 * N, mine)));
    PUT(MAT(_apply_transposed)(a, LOAD(2 * N, mine)));
    for (int i = 0; i < N; i++) PUT(MAT(_multiply)(a, b).column[i]);
    for (int i = 0; i < N; i++) PUT(MAT(_transpose)(a).column[i]);
    for (int i = 0; i < N; i++) PUT(MAT(_inverse)(a).column[i]);
    *next = MAT(_determinant)(a);
}
