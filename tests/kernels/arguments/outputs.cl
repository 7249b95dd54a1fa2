// Every type of output, and every shape of range. A pixel is red by its column and green by its row.
#pragma runcl size 7x5

#define X (int)(get_global_id(0) % width)
#define Y (int)(get_global_id(0) / width)
#define LEVELS(x, y) (int4)(10 * (x), 20 * (y), 200, 128)
#define REALS(x, y) (convert_float4(LEVELS(x, y)) / 255)

typedef struct {
    uchar r, g, b;
} Pixel;

kernel void floats(int width, global float *out) {
    vstore3(REALS(X, Y).xyz, get_global_id(0), out);
}
kernel void bytes(int width, global uchar *out) {
    vstore3(convert_uchar3(LEVELS(X, Y).xyz), get_global_id(0), out);
}
kernel void four_bytes(int width, global uchar *out) {
    vstore4(convert_uchar4(LEVELS(X, Y)), get_global_id(0), out);
}
kernel void gray(int width, global float *out) {
    out[get_global_id(0)] = REALS(X, Y).x;
}
kernel void float3s(int width, global float3 *out) {
    out[get_global_id(0)] = REALS(X, Y).xyz;
}
kernel void float4s(int width, global float4 *out) {
    out[get_global_id(0)] = REALS(X, Y);
}
kernel void uchar4s(int width, global uchar4 *out) {
    out[get_global_id(0)] = convert_uchar4(LEVELS(X, Y));
}
kernel void ushort4s(int width, global ushort4 *out) {
    out[get_global_id(0)] = convert_ushort4(257 * LEVELS(X, Y));
}
kernel void int4s(int width, global int4 *out) {
    out[get_global_id(0)] = LEVELS(X, Y);
}
kernel void words(int width, global uint *out) {
    out[get_global_id(0)] = as_uint(convert_uchar4(LEVELS(X, Y)));
}
kernel void pixels(int width, global Pixel *out) {
    out[get_global_id(0)] = (Pixel){(uchar)(10 * X), (uchar)(20 * Y), 200};
}
kernel void float_image(write_only image2d_t picture) {
    int2 at = (int2)((int)get_global_id(0), (int)get_global_id(1));
    write_imagef(picture, at, REALS(at.x, at.y));
}
kernel void uint_image(int width, write_only image2d_t picture) {
    write_imageui(picture, (int2)(X, Y), convert_uint4(LEVELS(X, Y)));
}

kernel void two(global float *first, global float *second) {
    first[3 * get_global_id(0)] = 1;
    second[3 * get_global_id(0) + 1] = 1;
}

// Each pixel holds the range and the work-group that it was part of, with no guard.
kernel void shape(global float4 *out) {
    out[get_global_id(1) * get_global_size(0) + get_global_id(0)] +=
        (float4)(get_global_size(0), get_global_size(1), get_local_size(0), get_local_size(1));
}
kernel void unguarded(int width, global float *out) {
    out[get_global_id(1) * width + get_global_id(0)] += 0.2f;
}
kernel void dimensions(int axis, global float *out) {
    out[0] = get_work_dim();
    out[1] = get_global_size(axis);
    out[2] = get_local_size(0);
}
__attribute__((reqd_work_group_size(4, 2, 1))) kernel void required(int width, int height,
                                                                    global float *out) {
    int x = (int)get_global_id(0), y = (int)get_global_id(1);
    if (x < width && y < height) out[y * width + x] = (10 * get_local_size(0) + get_local_size(1)) / 255.0f;
}

// Reverses each work-group through the last elements of `tile`.
kernel void reverse(local float *tile, int skip, global float *out) {
    tile[skip + get_local_id(0)] = get_global_id(0);
    barrier(CLK_LOCAL_MEM_FENCE);
    out[get_global_id(0)] = tile[skip + get_local_size(0) - 1 - get_local_id(0)];
}
