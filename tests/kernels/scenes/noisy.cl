// A known picture under noise: a bright square on a ramp, times stripes of albedo. The noise has a mean of 1.
#include <runcl/random.h>

#pragma runcl size 96x64
#pragma runcl param grain=1
#pragma runcl param stripes=0
#pragma runcl param guides=0
#pragma runcl buffer albedo scratch

kernel void render(int width, int height, global float4 *out, global float3 *albedo, uint seed, float grain,
                   float stripes, int guides) {
    int x = get_global_id(0), y = get_global_id(1);
    rc_pcg rng = rc_pcg_new(seed, y * width + x);
    bool is_in_square = x >= width / 3 && x < 2 * width / 3 && y >= height / 4 && y < height / 2;
    float3 light = is_in_square ? (float3)(1, 0.9f, 0.5f) : (float3)(0.1f + 0.1f * x / width, 0.15f, 0.2f);
    float paint = 1 - stripes * (y % 3 == 0);
    float noise = mix(1.0f, -log(1 - rc_pcg_float(&rng)), grain);
    out[y * width + x] = (float4)(light * paint * noise, is_in_square ? 1 : 0.5f);
    albedo[y * width + x] = guides ? paint : 1;
}
