// A fault for each `mode` but 0. The tests know the numbers of the lines.
#include "faults.h"

kernel void render(int width, int height, global float *out, int mode, local float *shared) {
    int i = get_global_id(0), place = get_local_id(0);
    float value = 0.5f, unset;
    if (mode == 1) value = fetch(out, -1 - i) * 0;
    if (mode == 2) out[0] = i;
    if (mode == 3 && unset > 0) value = 1;
    if (mode == 4) shared[place] = i, value = shared[place ^ 1];
    if (mode == 5 && i == width + 2) value = NAN;
    if (mode == 6 && i == width + 3) return;
    while (mode == 7) ((volatile global float *)out)[-1] = 1;
    vstore3((float3)(value), i, out);
}
