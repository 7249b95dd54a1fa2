kernel void render(read_only image2d_t picture, int width, global float4 *out) {
    int2 pixel = (int2)(get_global_id(0), get_global_id(1));
    out[pixel.y * width + pixel.x] = read_imagef(picture, pixel);
}
