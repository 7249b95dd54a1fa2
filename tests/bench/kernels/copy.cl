kernel void render(read_only image2d_t picture, float gain, write_only image2d_t out) {
    int2 pixel = (int2)(get_global_id(0), get_global_id(1));
    write_imagef(out, pixel, gain * read_imagef(picture, pixel));
}
