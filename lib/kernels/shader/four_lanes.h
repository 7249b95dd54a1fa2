// The types for a quad of pixels a work-item: bottom left, bottom right, top left, top right. Truth is -1.

#undef RC_TRUE
#undef RC_TYPE
#undef RC_AS
#undef RC_CONVERT
#undef RC_LANE_X
#undef RC_LANE_Y
#define RC_TRUE (-1)
#define RC_TYPE(scalar) scalar##4
#define RC_AS(scalar) as_##scalar##4
#define RC_CONVERT(scalar, x) convert_##scalar##4(x)
#define RC_LANE_X (get_global_id(0) + lane % 2)
#define RC_LANE_Y (get_global_id(1) + lane / 2)

RC_INLINE float4 rc_columns(float4 first) {
    return first + (float4)(0, 1, 0, 1);
}

RC_INLINE float4 rc_rows(float4 first) {
    return first + (float4)(0, 0, 1, 1);
}

RC_INLINE uint4 rc_load(const uint4 *array, uint4 index) {
    return (uint4)(array[index.x].x, array[index.y].y, array[index.z].z, array[index.w].w);
}

RC_INLINE uint4 rc_load(constant uint *array, uint4 index) {
    return (uint4)(array[index.x], array[index.y], array[index.z], array[index.w]);
}

RC_INLINE void rc_store(int4 mask, uint4 *array, uint4 index, uint4 word) {
    if (mask.x) ((uint *)(array + index.x))[0] = word.x;
    if (mask.y) ((uint *)(array + index.y))[1] = word.y;
    if (mask.z) ((uint *)(array + index.z))[2] = word.z;
    if (mask.w) ((uint *)(array + index.w))[3] = word.w;
}

RC_INLINE int rc_any(int4 mask) {
#ifdef __SSE__
    return __builtin_ia32_movmskps(as_float4(mask));
#else
    return any(mask);
#endif
}

RC_INLINE float4 rc_dx(float4 value) {
    return value.yyww - value.xxzz;
}

RC_INLINE float4 rc_dy(float4 value) {
    return value.zwzw - value.xyxy;
}

RC_INLINE float4 rc_coarse_dx(float4 value) {
    return value.yyyy - value.xxxx;
}

RC_INLINE float4 rc_coarse_dy(float4 value) {
    return value.zzzz - value.xxxx;
}
