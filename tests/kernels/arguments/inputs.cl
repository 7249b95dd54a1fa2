// Pointers and images that are filled from files.
#include "show.h"

kernel void numbers(global const float *data, int data_count, int data_width, int data_height, int data_depth,
                    global float *out) {
    SHOW(data_count, data_width, data_height, data_depth, data_count ? data[0] : -1,
         data_count ? data[1] : -1);
}

kernel void points(constant float3 *data, int data_count, global float *out) {
    SHOW(data_count, data[0].x, data[0].z, data[data_count - 1].x, data[data_count - 1].y);
}

kernel void bytes(global const uchar *data, int data_count, global float *out) {
    SHOW(data_count, data[0], data[1], data[2], data[3]);
}

kernel void parallel(global const float *radius, global const float4 *colour, int radius_count,
                     global float *out) {
    SHOW(radius_count, radius[1], colour[1].x, colour[1].z, colour[1].w);
}

kernel void texel(read_only image2d_t photo, sampler_t sampler, float2 at, global float *out) {
    float4 found = read_imagef(photo, sampler, at);
    SHOW(found.x, found.y, found.z, found.w);
}

kernel void integer_texel(read_only image2d_t photo, sampler_t sampler, global float *out) {
    uint4 found = read_imageui(photo, sampler, (int2)(1, 0));
    SHOW(found.x, found.y, found.z, read_imageui(photo, sampler, (int2)(9, 9)).x);
}

kernel void signed_texel(read_only image2d_t photo, sampler_t sampler, global float *out) {
    SHOW(read_imagei(photo, sampler, (int2)(1, 0)).x);
}

kernel void voxel(read_only image3d_t fog, sampler_t sampler, int fog_width, int fog_height, int fog_depth,
                  global float *out) {
    SHOW(fog_width, fog_height, fog_depth, read_imagef(fog, sampler, (int4)(2, 1, 1, 0)).x);
}

kernel void copy(global const uchar4 *photo, global uchar4 *copied) {
    copied[get_global_id(0)] = photo[get_global_id(0)];
}

kernel void copy_image(read_only image2d_t photo, sampler_t sampler, write_only image2d_t copied) {
    int2 at = (int2)((int)get_global_id(0), (int)get_global_id(1));
    write_imageui(copied, at, read_imageui(photo, sampler, at));
}

kernel void invert(global uchar4 *photo) {
    photo[get_global_id(0)] = (uchar4)255 - photo[get_global_id(0)];
}
