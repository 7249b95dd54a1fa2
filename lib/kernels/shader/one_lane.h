// The types for one pixel a work-item. Truth is 1.

#define RC_TRUE 1
#define RC_TYPE(scalar) scalar
#define RC_AS(scalar) as_##scalar
#define RC_CONVERT(scalar, x) (scalar)(x)
#define RC_LANE_X get_global_id(0)
#define RC_LANE_Y get_global_id(1)

RC_INLINE float rc_columns(float first) {
    return first;
}

RC_INLINE float rc_rows(float first) {
    return first;
}

RC_INLINE uint rc_load(const uint *array, uint index) {
    return array[index];
}

RC_INLINE uint rc_load(constant uint *array, uint index) {
    return array[index];
}

RC_INLINE void rc_store(int mask, uint *array, uint index, uint word) {
    if (mask) array[index] = word;
}

// NVIDIA runs a group of 8x16 as warps of 8x4, whose work-items can vote and exchange values.
#ifdef RC_HAS_SHUFFLES
RC_INLINE int rc_any(int mask) {
    int any;
    __asm__ volatile("{ .reg .pred p; setp.ne.s32 p, %1, 0; vote.sync.any.pred p, p, 0xffffffff; "
                     "selp.s32 %0, 1, 0, p; }"
                     : "=r"(any)
                     : "r"(mask));
    return any;
}

// The same corner of the nearest quad that has a pixel in the picture.
RC_INLINE int2 rc_within_quads(int2 pixel, int2 size) {
    return min(pixel & ~1, (size - 1) & ~1) + (pixel & 1);
}

// The value in that corner of the pixel's quad. A side of -1 is the pixel's own.
RC_INLINE float rc_corner(float value, int column, int row) {
    int lane = (column < 0 ? get_global_id(0) & 7 : (get_global_id(0) & 6) + column) +
               8 * (row < 0 ? get_global_id(1) & 3 : (get_global_id(1) & 2) + row);
    float other;
    __asm__ volatile("shfl.sync.idx.b32 %0, %1, %2, 31, 0xffffffff;" : "=f"(other) : "f"(value), "r"(lane));
    return other;
}

RC_INLINE float rc_dx(float value) {
    return rc_corner(value, 1, -1) - rc_corner(value, 0, -1);
}

RC_INLINE float rc_dy(float value) {
    return rc_corner(value, -1, 1) - rc_corner(value, -1, 0);
}

RC_INLINE float rc_coarse_dx(float value) {
    return rc_corner(value, 1, 0) - rc_corner(value, 0, 0);
}

RC_INLINE float rc_coarse_dy(float value) {
    return rc_corner(value, 0, 1) - rc_corner(value, 0, 0);
}
#endif
