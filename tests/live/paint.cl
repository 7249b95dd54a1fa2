#pragma runcl size 8x6
#pragma runcl param tint=#ff0000
kernel void render(int width, int height, global float *out, float3 tint) {
    vstore3(tint, get_global_id(0), out);
}
