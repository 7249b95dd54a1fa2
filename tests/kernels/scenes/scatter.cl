// A material whose normal is +y, and the even random numbers.
#include <runcl/material.h>
#include <runcl/sobol.h>

typedef struct {
    float3 light;
    rc_scattering scattering;
} Way;

// Each of `numbers` draws a direction, or else is one.
kernel void ways(rc_bsdf bsdf, float3 eye, int draws, global const float3 *numbers, global Way *results) {
    int i = get_global_id(0);
    const float3 up = (float3)(0, 1, 0);
    results[i].light = draws ? rc_bsdf_sample(bsdf, up, eye, numbers[i].xy, numbers[i].z) : numbers[i];
    results[i].scattering = rc_bsdf_evaluate(bsdf, up, eye, results[i].light);
}

// The first two pairs of 256 samples of each stream.
kernel void pairs(uint frame_seed, global float4 *results) {
    rc_sobol numbers = rc_sobol_new(get_global_id(0) % 256, frame_seed, get_global_id(0) / 256);
    float2 first = rc_sobol_float2(&numbers);
    results[get_global_id(0)] = (float4)(first, rc_sobol_float2(&numbers));
}
