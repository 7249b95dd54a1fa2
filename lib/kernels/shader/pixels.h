// What is done for one pixel at a time, whatever the number of lanes.

#define RC_EACH_LANE for (int lane = 0; lane < RC_LANES; lane++)
#define RC_OF_LANE(scalar, value) ((scalar *)&(value))[lane]
#define RC_FLOAT(value) RC_OF_LANE(float, value)
#define RC_INT(value) RC_OF_LANE(int, value)

// `pitch` is the pixels from one row to the one above. A discarded pixel is left as it is.
RC_INLINE void rc_put_pixels(global float4 *bottom_row, int pitch, int2 size, int2 first, rc_real red,
                             rc_real green, rc_real blue, rc_real alpha, rc_truth is_discarded) {
#pragma unroll
    RC_EACH_LANE {
        int x = first.x + lane % 2, row = first.y + lane / 2;
        if (x < size.x && row < size.y && !RC_INT(is_discarded))
            bottom_row[(long)row * pitch + x] =
                (float4)(RC_FLOAT(red), RC_FLOAT(green), RC_FLOAT(blue), RC_FLOAT(alpha));
    }
}

// The direction through a point of a cube map's face, where s and t go from -1 to 1.
RC_INLINE rc_real rc_cube_axis(int axis, int face, rc_real s, rc_real t) {
    float way = face % 2 ? -1.0f : 1.0f;
    if (axis == face / 2) return (rc_real)(way);
    if (axis == 0) return face < 4 ? s : way * s;
    if (axis == 1) return -t;
    return face < 2 ? -way * s : way * t;
}

RC_INLINE void rc_host_trace(rc_truth mask, rc_whole site, rc_whole type, rc_whole a, rc_whole b, rc_whole c,
                             rc_whole d) {
#ifdef RC_HAS_TRACES
    RC_EACH_LANE {
        if (RC_INT(mask) && RC_LANE_X == RUNCL_PROBE_X && RC_LANE_Y == RUNCL_PROBE_Y_FROM_BOTTOM)
            rc_print_trace(RC_INT(site), RC_INT(type), RC_INT(a), RC_INT(b), RC_INT(c), RC_INT(d));
    }
#endif
}
