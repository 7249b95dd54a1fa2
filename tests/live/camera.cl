// The left half shows the eye, and the right half the centre and the zoom, in steps of 1/255.
#pragma runcl size 64x32
#pragma runcl param eye=100,100,140 orbit=target
#pragma runcl param target=100,100,100
#pragma runcl param center=100,100 pan=zoom
#pragma runcl param zoom=0.05
kernel void render(global float3 *out, int width, float3 eye, float3 target, float2 center, float zoom) {
    int i = get_global_id(0);
    out[i] = (i % width < width / 2 ? eye : (float3)(center, 1000 * zoom)) / 255;
}
