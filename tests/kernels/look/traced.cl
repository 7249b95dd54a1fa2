#include <runcl/debug.h>

#include "twice.h"

#pragma runcl size 4x3

kernel void render(int width, int height, global float *out, int sample, int frame) {
    int i = get_global_id(0);
    int2 pixel = TRACE((int2)(i % width, i / width));
    for (int step = 0; step < 2; step++) TRACE(step + sample);
    TRACE(-5000000000l);
    TRACE(pixel.x > 1);
    vstore3(twice((float3)(pixel.x * 0.25f, -pixel.y, frame)), i, out);
}
