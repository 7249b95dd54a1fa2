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
    rc_tile_image images[8];
    uint samplers[8];
} rc_tile_launch;

#define RC_COLUMN(lane) lane % 4
#define RC_ROW(lane) lane / 4

RC_INLINE RC_TYPE(long) rc_tile_columns(void) {
    return (long)get_global_id(0) * 4 + (RC_TYPE(long))(RC_ALL_LANES(RC_COLUMN));
}

RC_INLINE RC_TYPE(long) rc_tile_rows(void) {
    return (long)get_global_id(1) * (RC_LANES / 4) + (RC_TYPE(long))(RC_ALL_LANES(RC_ROW));
}

// What get_global_id() would give.
RC_INLINE RC_TYPE(long) rc_item(const rc_tile_launch *launch, int axis) {
    if (axis == 0) return rc_tile_columns() + rc_tile_rows() * launch->row_items;
    if (axis == 1) return launch->row_items ? (RC_TYPE(long))(0) : rc_tile_rows();
    return (RC_TYPE(long))((long)get_global_id(2));
}

RC_INLINE rc_truth rc_lanes_launched(const rc_tile_launch *launch) {
    RC_TYPE(long) x = rc_item(launch, 0), y = rc_item(launch, 1);
    RC_TYPE(long)
    inside = x >= launch->first[0] & x < launch->end[0] & y >= launch->first[1] & y < launch->end[1];
    return RC_CONVERT(int, launch->row_items ? inside &rc_tile_columns() < launch->row_items : inside);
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
    RC_TYPE(long) items = rc_item(launch, 0);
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
