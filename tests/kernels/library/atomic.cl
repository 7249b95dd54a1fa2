// Every work-item adds to the same few floats. The sums are exact, so their order does not matter.
#include <runcl/atomic.h>

#pragma runcl range 1d
#pragma runcl local 64

kernel void render(global float *out) {
    local float group_sum;
    if (get_local_id(0) == 0) group_sum = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    rc_atomic_add_local(&group_sum, 0.25f);
    barrier(CLK_LOCAL_MEM_FENCE);
    if (get_local_id(0) == 0) rc_atomic_add(out, group_sum);

    // Each gets a different ticket from 0 up, so exactly 100 are below 100.
    if (rc_atomic_add(out + 1, 1) < 100) rc_atomic_add(out + 2, 1);
    rc_atomic_add3(out + 3, (float3)(0.5f, -1, 2));

    // The last two keep the 0 that they start from.
    float own = get_global_id(0) - 1000.0f;
    rc_atomic_min(out + 6, own);
    rc_atomic_max(out + 7, own);
    rc_atomic_min(out + 8, fabs(own) + 1);
    rc_atomic_max(out + 9, -fabs(own) - 1);
}
