// Grey, but for one bright sample and one NaN.
#include <runcl/debug.h>

#pragma runcl size 8x6
#pragma runcl param bad=1

kernel void render(int width, global float3 *out, int sample, int frame, int bad) {
    int x = get_global_id(0), y = get_global_id(1);
    float density = x == 5 && y == 1 && sample == 6 ? 0.01f / (1 + frame) : 2;
    out[y * width + x] = (float3)(1, 0.5f, 0.25f) / TRACE(density);
    if (bad && x == 2 && y == 4 && sample == 3) out[y * width + x].y = NAN;
}
