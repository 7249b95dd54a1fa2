#pragma runcl size 8x6
#pragma runcl param gain=1
kernel void render(int width, int height, global float *out, float gain, uint seed) {
    vstore3((float3)(gain * (seed >> 24) / 255), get_global_id(0), out);
}
