// The mouse paints pixels white, and they stay so.
#pragma runcl size 16x12
#pragma runcl param ink=1
#pragma runcl buffer paint
#pragma runcl pass dab
kernel void dab(global float *paint, int width, float4 mouse, float ink) {
    int i = get_global_id(0);
    if (mouse.z != 0 && i == (int)mouse.y * width + (int)mouse.x) paint[i] = ink;
}
kernel void render(global float3 *out, global const float *paint) {
    out[get_global_id(0)] = paint[get_global_id(0)];
}
