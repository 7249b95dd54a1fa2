// Random walks of very different lengths, as a path tracer has, for which lanes are refilled.
#include <runcl/random.h>

#pragma runcl layout gray

kernel void render(global float *out, int width, int height) {
#ifdef TWO_AXES
    size_t index = get_global_id(1) * width + get_global_id(0);
#else
    size_t index = get_global_id(0);
#endif
    if (index % 7 == 3) return;
    uint state = (uint)index, steps = 0, seen[4] = {0};
    do {
        for (int round = 0; round < 4; round++)
            for (int turn = 0; turn < 2; turn++) state = rc_hash(rc_hash(state) + 1);
        seen[state % 4]++;
        steps++;
    } while (state % 5 != 0);
    // A work-item that ran twice would add twice.
    out[index] += (float)(steps + 256 * seen[index % 4]);
}
