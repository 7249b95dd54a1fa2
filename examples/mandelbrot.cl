// The Mandelbrot set, in black, with the rest coloured by how soon each point escapes.
//     runcl mandelbrot.cl -s center=-0.7453,0.1127 -s zoom=200 -s iterations=1000 spiral.png
#include <runcl/color.h>
#include <runcl/pixel.h>

#pragma runcl lanes
#pragma runcl aa 2
#pragma runcl param center=-0.7,0 range=-2:2 pan=zoom help="The point in the middle of the picture"
#pragma runcl param zoom=0.85 range=0.25:10000 help="Magnification; 1 shows a height of 2"
#pragma runcl param iterations=300 range=10:10000 help="Steps after which a point counts as inside"

constant uint colors[] = {0x050a24, 0x12307a, 0x2a8ad4, 0xeaf8ff, 0xffb020, 0x8c2410, 0x050a24};

RC_SHADER_WITH(at, (float2, center)(float, zoom)(int, iterations)) {
    float2 c = center + at.position / zoom;
    float x = 0, y = 0;
    for (int n = 0; n < iterations; n++) {
        float next_x = x * x - y * y + c.x;
        y = 2 * x * y + c.y;
        x = next_x;
        if (x * x + y * y > 256) {
            // How far the last step overshot gives a fraction of a step, so that no bands show.
            float steps = n + 3 - log2(log2(x * x + y * y));
            float turns = 0.12f * sqrt(fmax(steps - 1, 0.0f));
            return rc_ramp(turns - floor(turns), colors, 7);
        }
    }
    return (float3)(0);
}
