// Kernels that leave pixels unwritten or passes unread, and kernels that only look as if they did.
#pragma runcl size 8x4

#define HERE (int2)(get_global_id(0), get_global_id(1))

// Black in every other column. It skips the pixels from index `first` up to `end`.
kernel void stripes(int first, int end, global float4 *out) {
    int i = get_global_id(0);
    if (i < first || i >= end) out[i] = i % 2;
}

kernel void stripes_image(int first, int end, write_only image2d_t out) {
    int i = get_global_id(1) * get_image_width(out) + get_global_id(0);
    if (i < first || i >= end) write_imagef(out, HERE, i % 2);
}

kernel void stripes_bytes(int first, int end, global uchar *out) {
    int i = get_global_id(0);
    if (i < first || i >= end) vstore3((uchar3)(i % 2 * 255), i, out);
}

// Written for groups of 16x16.
kernel void tile(write_only image2d_t out) {
    int2 p = (int2)(get_group_id(0), get_group_id(1)) * 16 + (int2)(get_local_id(0), get_local_id(1));
    if (all(p < get_image_dim(out))) write_imagef(out, p, 1);
}

// The last rows are written from the middle of the range.
kernel void rolled(int width, int height, global float4 *out) {
    int i = get_global_id(0);
    if (i < width * height) out[(i + width * height / 2) % (width * height)] = i % 2;
}

kernel void noisy(uint seed, global float4 *out) {
    uint bits = (seed + get_global_id(0)) * 2654435761u;
    out[get_global_id(0)] = bits >> 31 ? (bits >> 8) / 16777216.f : 0;
}

kernel void only_green(global float4 *out) {
    out[get_global_id(0)].y = get_global_id(0) % 2;
}

kernel void adding(global float4 *out) {
    if (get_global_id(0) % 2) out[get_global_id(0)] += 1;
}

kernel void counting(global float *state, global float4 *out) {
    int i = get_global_id(0);
    state[i] += 1;
    out[i] = i % 2 * state[i];
}

kernel void talking(global float4 *out) {
    if (get_global_id(0) == 0) printf("hello\n");
    out[get_global_id(0)] = 0;
}

kernel void red(global float4 *out) {
    out[get_global_id(0)] = (float4)(1, 0, 0, 1);
}

kernel void copy(global float4 *src, global float4 *out) {
    out[get_global_id(0)] = src[get_global_id(0)];
}

kernel void idle(global const float4 *src) {}
