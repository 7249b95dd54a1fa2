// An evening sky, as a latitude-longitude panorama: the source of sky.exr.
//     runcl sky.cl --compression small sky.exr
#include <runcl/noise.h>
#include <runcl/pixel.h>

#pragma runcl size 640x320

// Keeps 7 bits of each float, as a Radiance file would, which makes the file small.
static float3 coarsen(float3 light) {
    return as_float3((as_uint3(light) + 0x10000u) & 0xfffe0000u);
}

RC_SHADER(at) {
    float longitude = 2 * M_PI_F * (at.uv.x - 0.5f), down = M_PI_F * at.uv.y;
    float3 view = (float3)(sin(down) * sin(longitude), cos(down), -sin(down) * cos(longitude));
    float3 sun = normalize((float3)(-0.8f, 0.42f, 0.3f));
    float away = distance(view, sun), up = fmax(view.y, 0.0f);

    float3 horizon = mix((float3)(1.5f, 0.75f, 0.3f), (float3)(0.75f, 0.42f, 0.3f), away / 2);
    float3 light = mix((float3)(0.05f, 0.14f, 0.42f), horizon, exp(-8 * up));
    light += (float3)(1.6f, 1, 0.5f) * exp(-4 * away);
    if (view.y < 0) return coarsen(mix((float3)(0.09f, 0.08f, 0.08f), light, exp(12 * view.y)));

    float2 overhead = 1.4f * view.xz / (up + 0.22f);
    float cloud = rc_fbm2(overhead, 5, 0.5f), sunward = rc_fbm2(overhead + 0.15f * sun.xz, 5, 0.5f);
    float3 lining = mix((float3)(0.24f, 0.2f, 0.3f), (float3)(1.4f, 0.85f, 0.6f),
                        smoothstep(-0.12f, 0.16f, cloud - sunward));
    light = mix(light, lining, smoothstep(0.02f, 0.3f, cloud) * smoothstep(0.0f, 0.12f, up));
    return coarsen(light + (float3)(900, 680, 440) * smoothstep(-0.045f, -0.035f, -away));
}
