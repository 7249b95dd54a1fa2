// Each kernel writes the four numbers of the first pixel that it is given.
#pragma runcl layout gray
#pragma runcl size 4x1

void show(float4 pixel, global float *out) {
    if (get_global_id(0) == 0) vstore4(pixel, 0, out);
}

kernel void float_image(read_only image2d_t data, global float *out) {
    show(read_imagef(data, (int2)(0)), out);
}

kernel void uint_image(read_only image2d_t data, global float *out) {
    show(convert_float4(read_imageui(data, (int2)(0))), out);
}

kernel void int_image(read_only image2d_t data, global float *out) {
    show(convert_float4(read_imagei(data, (int2)(0))), out);
}

kernel void volume(read_only image3d_t data, global float *out) {
    show(read_imagef(data, (int4)(0)), out);
}

kernel void floats(global const float *data, global float *out) {
    show(vload4(0, data), out);
}

kernel void float_pixels(global const float4 *data, global float *out) {
    show(data[0], out);
}

kernel void uchar_pixels(global const uchar4 *data, global float *out) {
    show(convert_float4(data[0]), out);
}

kernel void ushort_pixels(global const ushort4 *data, global float *out) {
    show(convert_float4(data[0]), out);
}

kernel void uint_pixels(global const uint4 *data, global float *out) {
    show(convert_float4(data[0]), out);
}

typedef struct {
    float weight;
    int kind;
} Record;

kernel void records(global const Record *data, global float *out) {
    show(data[0].weight, out);
}
