// A picture, and buffers whose samples differ by known amounts.
#pragma runcl size 16x8
#pragma runcl buffer albedo
#pragma runcl buffer normal
#pragma runcl buffer depth
#pragma runcl buffer hits
#pragma runcl buffer canvas

kernel void render(int width, int height, int sample, int frame, global float4 *albedo, global float3 *normal,
                   global float *depth, global uint *hits, write_only image2d_t canvas, global float *out) {
    int i = get_global_id(0);
    if (i >= width * height) return;
    int x = i % width, y = i / width;
    albedo[i] = (float4)((float)x / width, (float)y / height, (sample + frame) / 8.f, 1);
    normal[i] = (float3)(sample % 2 ? 1 : -1, x, -y);
    depth[i] = i == 0 ? INFINITY : y / 16.f + sample;
    hits[i] = sample;
    write_imagef(canvas, (int2)(x, y), (float4)(x, y, sample, 0.5f));
    vstore3((float3)(x / 64.f, y / 64.f, sample / 4.f), i, out);
}
