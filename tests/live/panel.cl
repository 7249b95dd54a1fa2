// The left half is tint times gain, or its inverse. The right half shows the mouse and the frame.
#pragma runcl size 64x48
#pragma runcl param gain=1 range=0:2 help="<img src=x> & <b>brightness</b>"
#pragma runcl param tint=#ff8000
#pragma runcl param invert=false
#pragma runcl param steps=3
kernel void render(int width, int height, global float *out, float gain, float3 tint, int invert, uchar steps,
                   float4 mouse, int frame) {
    int i = get_global_id(0);
    float3 left = invert ? 1 - tint * gain : tint * gain;
    float3 right = (float3)(mouse.xy, i / width < height / 2 ? frame : mouse.z) / 255;
    vstore3(i % width < width / 2 ? left : right, i, out);
}
