// Which work-items of the whole range a tile stands for.

// These are those of base/tiles.h.
#define RC_SAMPLER_BORDER 2
#define RC_SAMPLER_REPEAT 3
#define RC_SAMPLER_MIRRORED 4
#define RC_SAMPLER_ADDRESSING 7
#define RC_SAMPLER_NORMALIZED 8
#define RC_SAMPLER_LINEAR 16

typedef struct {
    ulong address;
    uint steps[3];
    int size[3], channels, channel_bytes, is_scaled;
} rc_tile_image;

typedef struct {
    long first[3], end[3], size[3], offset[3];
    long dimensions, row_items, shifted_argument, shift_bytes;
    long tile[3], group[2], places_taken;
    rc_tile_image images[8];
    uint samplers[8];
} rc_tile_launch;

#define RC_COLUMN(lane) lane % 4
#define RC_ROW(lane) lane / 4

#define RC_TILE_HEIGHT (RC_LANES / 4)
#define RC_PLACE(lane) RC_COLUMN(lane) | RC_ROW(lane) << 16

// A place is a column in its low half, and a row in its high half, from the corner of the work-item's tile.
RC_INLINE rc_whole rc_lane_places(void) {
    return (rc_whole)(RC_ALL_LANES(RC_PLACE));
}

// rc_item() is what get_global_id() would give there.
#define RC_ITEMS(Place, Item, Truth, convert)                                                                \
    RC_INLINE Item rc_item(const rc_tile_launch *launch, int axis, Place place) {                            \
        long x = launch->tile[0] * 4, y = launch->tile[1] * RC_TILE_HEIGHT;                                  \
        Item right = convert(long, place & 65535), down = convert(long, place >> 16);                        \
        if (axis == 0) return x + y * launch->row_items + right + down * (long)(uint)launch->row_items;      \
        if (axis == 1) return launch->row_items ? (Item)(0) : y + down;                                      \
        return (Item)(launch->tile[2]);                                                                      \
    }                                                                                                        \
    RC_INLINE Truth rc_is_launched(const rc_tile_launch *launch, Place place) {                              \
        Item x = rc_item(launch, 0, place), y = rc_item(launch, 1, place);                                   \
        long columns_left = launch->row_items ? launch->row_items - launch->tile[0] * 4 : 65536;             \
        return convert(int, x >= launch->first[0] & x < launch->end[0] & y >= launch->first[1] &             \
                                y < launch->end[1] & convert(long, place & 65535) < columns_left);           \
    }

RC_ITEMS(uint, long, int, rc_convert)
RC_ITEMS(rc_whole, RC_TYPE(long), rc_truth, RC_CONVERT)

// PoCL inlines any function that asks for its work-item, so only the kernel itself asks.
RC_INLINE void rc_find_tile(rc_tile_launch *launch) {
    launch->tile[0] = get_global_id(0);
    launch->tile[1] = get_global_id(1);
    launch->tile[2] = get_global_id(2);
}

RC_INLINE rc_truth rc_lanes_launched(rc_tile_launch *launch) {
    rc_find_tile(launch);
    return rc_settled(rc_is_launched(launch, rc_lane_places()));
}

// --- For kernels that refill their lanes: the first work-item of a group takes the places of all its tiles
// ---

#define RC_NO_PLACE (~0u)
#define RC_GROUP_PLACES (launch->group[0] * launch->group[1] * RC_LANES)

RC_INLINE rc_truth rc_lanes_to_refill(rc_tile_launch *launch) {
    rc_find_tile(launch);
    launch->group[0] = get_local_size(0), launch->group[1] = get_local_size(1), launch->places_taken = 0;
    return get_local_id(0) == 0 && get_local_id(1) == 0 ? RC_TRUE : 0;
}

RC_INLINE uint rc_take_place(rc_tile_launch *launch) {
    while (launch->places_taken < RC_GROUP_PLACES) {
        uint number = (uint)launch->places_taken++, tile = number / RC_LANES, lane = number % RC_LANES;
        uint across = (uint)launch->group[0];
        uint place = (RC_PLACE(lane)) + tile % across * 4 + (tile / across * RC_TILE_HEIGHT << 16);
        if (rc_is_launched(launch, place)) return place;
    }
    return RC_NO_PLACE;
}

// Once an eighth of the lanes idle. Waiting for more was slower.
RC_INLINE int rc_wants_refill(const rc_tile_launch *launch, rc_truth mask) {
    return __builtin_popcount(rc_lane_bits(mask)) <= RC_LANES * 7 / 8 &&
           launch->places_taken < RC_GROUP_PLACES;
}

// --- For shaders ---

RC_INLINE int2 rc_tile_corner(void) {
    return (int2)((int)get_global_id(0) * 4, (int)get_global_id(1) * (RC_LANES / 4));
}

// All lanes run. One outside the picture takes the same corner of the nearest quad, which a browser runs too.
RC_INLINE rc_real rc_centres(rc_signed pixels, int size) {
    rc_signed last_quad = (rc_signed)((size - 1) & ~1);
    return RC_CONVERT(float, pixels > last_quad + 1 ? last_quad + (pixels & 1) : pixels) + 0.5f;
}

RC_INLINE rc_real rc_column_centres(int first, int width) {
    return rc_centres(first + (rc_signed)(RC_ALL_LANES(RC_COLUMN)), width);
}

RC_INLINE rc_real rc_row_centres(int first, int height) {
    return rc_centres(first + (rc_signed)(RC_ALL_LANES(RC_ROW)), height);
}

RC_INLINE void rc_put_sounds(global float2 *sounds, const rc_tile_launch *launch, rc_real left_side,
                             rc_real right_side, rc_truth mask) {
    RC_TYPE(long) items = rc_item(launch, 0, rc_lane_places());
    RC_EACH_LANE_IN(mask)
    sounds[RC_OF_LANE(long, items)] = (float2)(RC_FLOAT(left_side), RC_FLOAT(right_side));
}

// `pitch` is the pixels from one row to the one above.
RC_INLINE void rc_put_tile(global float4 *bottom_row, int pitch, int2 first, rc_real red, rc_real green,
                           rc_real blue, rc_real alpha, rc_truth mask) {
    global float4 *corner = bottom_row + (long)first.y * pitch + first.x;
    if (rc_any(~mask)) {
        rc_real parts[] = {red, green, blue, alpha};
        RC_EACH_LANE_IN(mask)
        corner[(long)(lane / 4) * pitch + lane % 4] =
            (float4)(RC_FLOAT(parts[0]), RC_FLOAT(parts[1]), RC_FLOAT(parts[2]), RC_FLOAT(parts[3]));
        return;
    }
#pragma unroll
    RC_EACH_LANE corner[(long)(lane / 4) * pitch + lane % 4] =
        (float4)(red[lane], green[lane], blue[lane], alpha[lane]);
}
