// Shows three of the values that a shader is given.
#include <runcl/pixel.h>

#pragma runcl param gain=1
#pragma runcl param bias=0,0,0

RC_SHADER_WITH(here, (int, part)(float, gain)(float3, bias)) {
    float3 parts[] = {(float3)(convert_float2(here.pixel), here.mouse.y),
                      (float3)(here.position, (float)(here.size.x * 10 + here.size.y)),
                      (float3)(here.uv, (float)(here.seed % 65536)),
                      (float3)(here.time + here.dt, (float)here.frame, (float)here.sample)};
    return gain * parts[part] + bias;
}
