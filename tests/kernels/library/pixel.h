#include "expect.h"
#include <runcl/pixel.h>

static void check_pixel(Log *results, global float4 *spare) {
    HOLDS(rc_index((int2)(7, 100000), 100000) == 10000000007ul);
    HOLDS(all(rc_clamp((int2)(-3, 9), 4, 5) == (int2)(0, 4)));
    HOLDS(all(rc_wrap((int2)(-9, 5), 4, 5) == (int2)(3, 0)));
    HOLDS(all(rc_wrap((int2)(3, -5), 4, 5) == (int2)(3, 0)));
    NEAR2(rc_uv((int2)(0, 1), 4, 2), V2(0.125f, 0.75f));
    NEAR2(rc_position((int2)(0, 0), 4, 2), V2(-1.5f, 0.5f));
    NEAR2(rc_subpixel_position((int2)(3, 1), V2(1, 1), 4, 2), V2(2, -1));

    // 3x2 pictures of x, y and x * y, all of which bilinear blending reproduces.
    global float *rgb = (global float *)(spare + 6), *gray = rgb + 18;
    for (int i = 0; i < 6; i++) {
        int x = i % 3, y = i / 3;
        rc_put(rgb, (int2)(x, y), 3, V3(x, y, x * y));
        spare[i] = (float4)(7, V3(x, y, x * y));
        gray[i] = x * y;
    }
    NEAR3(vload3(4, rgb), V3(1, 1, 1));
    NEAR3(rc_get(rgb, (int2)(9, -1), 3, 2), V3(2, 0, 0));
    NEAR(rc_get1(gray, (int2)(2, 5), 3, 2), 2);
    NEAR3(rc_get4(spare, (int2)(-1, 1), 3, 2).xyz, V3(7, 0, 1));
    float2 uv = V2((1.25f + 0.5f) / 3, (0.4f + 0.5f) / 2);
    NEAR3(rc_bilinear(rgb, uv, 3, 2), V3(1.25f, 0.4f, 0.5f));
    NEAR(rc_bilinear1(gray, uv, 3, 2), 0.5f);
    NEAR3(rc_bilinear4(spare, uv, 3, 2).yzw, V3(1.25f, 0.4f, 0.5f));
    NEAR3(rc_bilinear(rgb, V2(1e30f, -2), 3, 2), V3(2, 0, 0));
}
