// Each entry kernel has the mean (x, y, 1) / 8 over an even number of samples, which are 0 and twice that.
// A pass that squared each sample would so give twice the square of the mean.
#pragma runcl size 8x4

#define HERE (int2)(get_global_id(0), get_global_id(1))

static float4 sample_of(int i, int width, int sample) {
    return (float4)(i % width, i / width, 1, 4) * (sample % 2 ? 0 : 0.25f);
}

kernel void scene(int width, int sample, global float4 *out) {
    out[get_global_id(0)] = sample_of(get_global_id(0), width, sample);
}

kernel void scene_image(int width, int sample, write_only image2d_t canvas) {
    write_imagef(canvas, HERE, sample_of(get_global_id(1) * width + get_global_id(0), width, sample));
}

kernel void scene_grey(int width, int sample, global float *out) {
    out[get_global_id(0)] = sample_of(get_global_id(0), width, sample).x;
}

// The same in 255ths, times 128.
kernel void scene_bytes(int width, int sample, global uchar4 *out) {
    out[get_global_id(0)] = convert_uchar4(128 * sample_of(get_global_id(0), width, sample));
}

kernel void scene_with_note(int width, int sample, global float4 *note, global float4 *out) {
    out[get_global_id(0)] = sample_of(get_global_id(0), width, sample);
    note[get_global_id(0)] = sample;
}

kernel void square(global float4 *out) {
    out[get_global_id(0)] *= out[get_global_id(0)];
}

kernel void square_image(read_only image2d_t out_prev, write_only image2d_t out) {
    write_imagef(out, HERE, read_imagef(out_prev, HERE) * read_imagef(out_prev, HERE));
}

kernel void square_floats(global float *out) {
    out[get_global_id(0)] *= out[get_global_id(0)];
}

kernel void halve_bytes(global uchar4 *out) {
    out[get_global_id(0)] /= (uchar)2;
}

kernel void lift(float by, global float4 *out) {
    out[get_global_id(0)] += by;
}

kernel void mirror(int width, global const float4 *out_prev, global float4 *out) {
    int i = get_global_id(0);
    out[i] = out_prev[i - i % width + width - 1 - i % width];
}

kernel void add(global const float4 *src, global float4 *dst) {
    dst[get_global_id(0)] += src[get_global_id(0)];
}

kernel void stamp(int width, int height, int frame, global float4 *out) {
    int i = get_global_id(0);
    out[i].xz = (float2)(i / width, 100 * width + 10 * height + frame);
}
