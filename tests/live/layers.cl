// A simulation with two buffers of its own sizes. The picture is a quarter of `gain`.
#pragma runcl size 8x6
#pragma runcl param gain=1 range=0:4
#pragma runcl buffer flow size=4x2
#pragma runcl buffer age count=1
#pragma runcl pass stir over=flow
kernel void stir(global float2 *flow, global int *age, float gain) {
    int i = get_global_id(1) * 4 + get_global_id(0);
    flow[i] = (float2)(i / 8.0f, -gain);
    if (i == 0) ++*age;
}
kernel void render(global float3 *out, global const float2 *flow) {
    out[get_global_id(0)] = -flow[0].y / 4;
}
