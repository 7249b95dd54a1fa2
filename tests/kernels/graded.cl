// Samples 0, 1, 2... whose mean a later pass squares, and scales by what the last sample left in a buffer.
#pragma runcl size 4x2
#pragma runcl param gain=1.0
#pragma runcl buffer marks scratch
#pragma runcl pass square after strength=gain

kernel void render(int sample, global float *marks, global float4 *out) {
    size_t i = get_global_id(0);
    marks[i] = sample;
    out[i] = (float4)(sample, i, 0, 1);
}

kernel void square(float strength, global const float *marks, global const float4 *out_prev,
                   global float4 *out) {
    size_t i = get_global_id(0);
    out[i] = (float4)(strength * out_prev[i].x * out_prev[i].x, out_prev[i].y, marks[i], 1);
}
