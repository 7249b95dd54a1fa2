// One pixel is `value` in the frames from `from` on, in the even samples.
#pragma runcl size 4x3
#pragma runcl param value=0.5
#pragma runcl param from=0
kernel void render(int frame, int sample, int from, float value, global float3 *out) {
    int i = get_global_id(0);
    out[i] = i == 9 && frame >= from && sample % 2 == 0 ? value : 0.5f;
}
