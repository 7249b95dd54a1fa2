// The yardstick's gradient, with the arguments that FFmpeg passes.
kernel void gradient(write_only image2d_t out, uint frame) {
    int2 pixel = (int2)(get_global_id(0), get_global_id(1));
    write_imagef(out, pixel, (float4)(convert_float2(pixel) / convert_float2(get_image_dim(out)), 0.25f, 1));
}
