// Adds `step` in each frame.
#pragma runcl size 8x6
#pragma runcl param step=1
#pragma runcl buffer total
#pragma runcl pass add
kernel void add(global float *total, float step) {
    total[get_global_id(0)] += step;
}
kernel void render(int width, int height, global float *out, global const float *total) {
    vstore3((float3)(total[get_global_id(0)]), get_global_id(0), out);
}
