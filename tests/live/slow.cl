// A simulation that counts its frames, and spends `work` steps on each.
#pragma runcl size 1x1
#pragma runcl param work=1
#pragma runcl buffer total
#pragma runcl pass add
kernel void add(volatile global float *total, int work) {
    for (int i = 0; i < work; i++) *total += 0;
    *total += 1;
}
kernel void render(global float *out, global const float *total) {
    vstore3((float3)(*total), 0, out);
}
