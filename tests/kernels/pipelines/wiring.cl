// Stages that call their arguments src and dst, and kernels written for other ranges and types.
#pragma runcl size 8x4

#define HERE (int2)(get_global_id(0), get_global_id(1))

typedef struct {
    float gain;
    int shift;
} Look;

kernel void ramp(int width, global float4 *dst) {
    int i = get_global_id(0);
    dst[i] = (float4)(i % width, i / width, 1, 1);
}

kernel void copy(global const float4 *src, global float4 *dst) {
    dst[get_global_id(0)] = src[get_global_id(0)];
}

kernel void affine(global const float4 *src, global float4 *dst, float gain, float repeat) {
    dst[get_global_id(0)] = src[get_global_id(0)] * gain + repeat;
}

kernel void rotate_left(global const float4 *dst_prev, global float4 *dst) {
    dst[get_global_id(0)] = dst_prev[(get_global_id(0) + 1) % 32];
}

kernel void add_red(read_only image2d_t src, write_only image2d_t dst) {
    write_imagef(dst, HERE, read_imagef(src, HERE) + (float4)(1, 0, 0, 0));
}

kernel void twice(read_only image2d_t src, write_only image2d_t dst) {
    write_imagef(dst, HERE, 2 * read_imagef(src, HERE));
}

kernel void numbers(int n, int2 pair, global float4 *dst) {
    dst[get_global_id(0)] = (float4)(n, pair.x, pair.y, 1);
}

kernel void looks(Look look, global float4 *dst) {
    dst[get_global_id(0)] = (float4)(look.gain, look.shift, 0, 1);
}

kernel void pointed(constant Look *view, global float4 *dst) {
    dst[get_global_id(0)] = (float4)(view->gain, view->shift, 0, 1);
}

kernel void rows(int width, global float4 *dst) {
    int y = get_global_id(0);
    for (int x = 0; x < width; x++) dst[y * width + x] = (float4)(x, y, get_global_size(0), 1);
}

kernel void row_first(global float4 *dst, int stride) {
    int row = get_global_id(0), column = get_global_id(1);
    dst[row * stride + column] = (float4)(column, row, 0, 1);
}

kernel void groups(global float4 *dst, local float *room) {
    room[get_local_id(0)] = get_local_id(0);
    barrier(CLK_LOCAL_MEM_FENCE);
    dst[get_global_id(0)] = (float4)(room[get_local_size(0) - 1], get_group_id(0), get_local_id(0), 1);
}

kernel void tally(global uint *hits) {
    atomic_inc(hits + (get_global_id(0) > 1000000));
}

kernel void show_hits(global const uint *hits, global float4 *dst) {
    dst[get_global_id(0)] = hits[0];
}

kernel void show_looks(global const Look *all, global float4 *dst) {
    dst[get_global_id(0)] = (float4)(all[get_global_id(0)].gain, all[get_global_id(0)].shift, 0, 1);
}

// Four grey pixels in each word.
kernel void packed(int width, int height, global uint *out) {
    int i = get_global_id(0);
    if (4 * i < width * height) out[i] = as_uint(convert_uchar4(8 * (4 * i + (int4)(0, 1, 2, 3))));
}

kernel void halves(global ushort4 *out) {
    int i = get_global_id(0);
    vstore_half4((float4)(i, -i, 0.5f, 1), i, (global half *)out);
}

kernel void iterations(global int *out) {
    out[get_global_id(0)] = 30 * get_global_id(0);
}
