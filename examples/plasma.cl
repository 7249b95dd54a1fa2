// Waves that bend one another, in a loop that closes every `period` seconds.
//     runcl plasma.cl --duration 8 plasma.mp4
#include <runcl/color.h>
#include <runcl/pixel.h>

#pragma runcl lanes
#pragma runcl fast-math
#pragma runcl param scale=2 range=0.5:8 help="How many waves fit in the picture"
#pragma runcl param warp=0.7 range=0:1.5 help="How far each wave bends the next"
#pragma runcl param hue=0 range=0:1 help="Shift of the palette"
#pragma runcl param period=8 range=1:60 help="Seconds until the motion repeats"

RC_SHADER_WITH(at, (float, scale)(float, warp)(float, hue)(float, period)) {
    float phase = 2 * M_PI_F * at.time / period;
    float x = scale * at.position.x, y = scale * at.position.y;
    for (int wave = 1; wave <= 5; wave++) {
        x += warp / wave * sin(wave * y + phase + wave);
        y += warp / wave * cos(wave * x - phase + 2 * wave);
    }
    float level = 0.25f * (sin(x) + sin(y) + sin(x + y));
    return rc_palette(level + hue, (float3)(0.55f, 0.42f, 0.5f), (float3)(0.45f, 0.42f, 0.3f), (float3)(1),
                      (float3)(0, 0.12f, 0.32f));
}
