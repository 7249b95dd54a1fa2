// An opaque bar that moves right over a transparent ground.
#pragma runcl size 32x16
kernel void render(int width, int frame, global float4 *out) {
    int i = get_global_id(0);
    out[i] = (float4)(1, 0.5f, 0, i % width / 8 == frame);
}
