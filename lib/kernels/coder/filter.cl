// The filters of PNG (section 9 of its specification). A work-group takes one row.

#define FILTERS 5
#define TRIAL_STEP 4 // the choice needs only a part of the row

typedef struct {
    global const uchar *row, *above;
    bool has_above;
    uint pixel_bytes;
    uint swap; // 1 to read 16 bits with the high byte first
} RowPair;

typedef struct {
    int value, left, up, corner;
} Neighbours;

INLINE Neighbours neighbours_of(RowPair rows, uint index) {
    uint at = index ^ rows.swap;
    bool has_left = at >= rows.pixel_bytes;
    Neighbours near;
    near.value = rows.row[at];
    near.left = has_left ? rows.row[at - rows.pixel_bytes] : 0;
    near.up = rows.has_above ? rows.above[at] : 0;
    near.corner = has_left && rows.has_above ? rows.above[at - rows.pixel_bytes] : 0;
    return near;
}

INLINE int paeth(Neighbours near) {
    uint from_left = abs(near.up - near.corner);
    uint from_up = abs(near.left - near.corner);
    uint from_corner = abs(near.left + near.up - 2 * near.corner);
    if (from_left <= from_up && from_left <= from_corner) return near.left;
    return from_up <= from_corner ? near.up : near.corner;
}

INLINE uchar filtered(Neighbours near, uint filter) {
    int guess = 0;
    if (filter == 1) guess = near.left;
    if (filter == 2) guess = near.up;
    if (filter == 3) guess = (near.left + near.up) >> 1;
    if (filter == 4) guess = paeth(near);
    return (uchar)(near.value - guess);
}

// It grows as the bits of the byte's code would.
INLINE uint cost_of(uchar difference) {
    return 32 - clz((uint)abs((int)as_char(difference)));
}

// `rows` starts with the row above the batch.
GROUP_KERNEL void filter_rows(global const uchar *rows, global uchar *strips, CoderBatch batch) {
    local uint costs[FILTERS];
    uint y = get_group_id(0);
    uint item = get_local_id(0);
    RowPair pair;
    pair.above = rows + (size_t)y * batch.row_bytes;
    pair.row = pair.above + batch.row_bytes;
    pair.has_above = y > 0 || !batch.starts_picture;
    pair.pixel_bytes = batch.pixel_bytes;
    pair.swap = batch.is_16_bits;
    if (item < FILTERS) costs[item] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);

    uint own_costs[FILTERS] = {0};
    for (uint i = item; i < batch.row_bytes; i += TRIAL_STEP * CODER_GROUP) {
        Neighbours near = neighbours_of(pair, i);
#pragma unroll
        for (uint filter = 0; filter < FILTERS; filter++)
            own_costs[filter] += cost_of(filtered(near, filter));
    }
#pragma unroll
    for (uint filter = 0; filter < FILTERS; filter++) atomic_add(costs + filter, own_costs[filter]);
    barrier(CLK_LOCAL_MEM_FENCE);

    uint best = FILTERS - 1;
    for (uint filter = 0; filter < FILTERS; filter++)
        if (costs[filter] < costs[best]) best = filter;
    global uchar *to = strips + (size_t)(y / batch.strip_rows) * batch.strip_stride +
                       y % batch.strip_rows * (batch.row_bytes + 1);
    if (item == 0) to[0] = (uchar)best;
    FOR_EACH_OWN (i, batch.row_bytes) to[i + 1] = filtered(neighbours_of(pair, i), best);
}
