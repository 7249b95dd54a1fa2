// Kernels in which a work-item too many would show. Most leave a count of work-items in the first pixel.
#pragma runcl size 10x10
#pragma runcl layout gray

#define FOLD(i) i %= 100

kernel void counts(global uint *out) {
    atomic_inc(out);
}

kernel void counts_in_buffer(int frame, global uint *tally, global float *out) {
    if (frame == 0) atomic_inc(tally);
    out[get_global_id(0)] = tally[0];
}

kernel void counts_by_group(global uint *out) {
    local uint members;
    if (get_local_id(0) == 0) members = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    atomic_inc(&members);
    barrier(CLK_LOCAL_MEM_FENCE);
    if (get_local_id(0) == 0) atomic_add(out, members);
}

// Right only in groups of a power of two.
kernel void sums_by_halves(local uint *parts, global uint *out) {
    int place = get_local_id(0);
    parts[place] = 1;
    for (int step = get_local_size(0) / 2; step > 0; step /= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (place < step) parts[place] += parts[place + step];
    }
    if (place == 0) atomic_add(out, parts[0]);
}

// Right only in groups of 64 or more, as are many kernels that were written for padding.
kernel void counts_with_check(int width, int height, global uint *out) {
    local uint bins[64];
    int i = get_global_id(0), place = get_local_id(0), pixels = width * height;
    if (place < 64) bins[place] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (i < pixels) atomic_inc(&bins[i % 64]);
    barrier(CLK_LOCAL_MEM_FENCE);
    if (place < 64) atomic_add(out, bins[place]);
}

kernel void asks_for_range(global uint *out) {
    out[get_global_id(0)] = get_global_size(0);
}

kernel void scatters(global float *out) {
    int i = get_global_id(0);
    out[i * 7 % 100] = i;
}

kernel void scatters_by_assignment(global float *out) {
    int i = get_global_id(0), id = i;
    i %= 100;
    out[i] = id;
}

kernel void scatters_by_macro(global float *out) {
    int i = get_global_id(0), id = i;
    FOLD(i);
    out[i] = id;
}

kernel void turns_over(int width, int height, global float *out) {
    int i = get_global_id(0);
    out[(height - 1 - i / width) * width + i % width] = i;
}

kernel void prints(global float *out) {
    printf("item\n");
    out[get_global_id(0)] = 1;
}

kernel void counts_in_tiles(global uint *out) {
    barrier(CLK_LOCAL_MEM_FENCE);
    if (get_global_id(1) < 1000) atomic_inc(out);
}
