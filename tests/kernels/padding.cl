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

// Its comparisons guard nothing.
kernel void counts_and_compares(int width, int height, global uint *out) {
    int i = get_global_id(0);
    barrier(CLK_LOCAL_MEM_FENCE);
    atomic_inc(out);
    if (i < width && i / width >= height - 1) out[1] = 0;
}

// Right only with 16 work-items or more in a group.
kernel void fills_table(int width, int height, local uint *table, global uint *out) {
    int i = get_global_id(0), place = get_local_id(0);
    if (place < 16) table[place] = place;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (height <= i / width) return;
    out[i / width * width + i % width] = table[15 - i % 16];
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

kernel void counts_in_tiles(int width, global uint *out) {
    barrier(CLK_LOCAL_MEM_FENCE);
    if (get_global_id(0) < width && get_global_id(1) < 1000) atomic_inc(out);
}
