// The types for a tile of 8 or 16 pixels a work-item, in rows of four. Truth is -1.

#undef RC_TRUE
#undef RC_TYPE
#undef RC_AS
#undef RC_CONVERT
#undef RC_LANE_X
#undef RC_LANE_Y
#define RC_PASTE(a, b) a##b
#define RC_JOIN(a, b) RC_PASTE(a, b)
#define RC_TRUE (-1)
#define RC_TYPE(scalar) RC_JOIN(scalar, RC_LANES)
#define RC_AS(scalar) RC_TYPE(as_##scalar)
#define RC_CONVERT(scalar, x) __builtin_convertvector(x, RC_TYPE(scalar))
#define RC_LANE_X (get_global_id(0) * 4 + lane % 4)
#define RC_LANE_Y (get_global_id(1) * (RC_LANES / 4) + lane / 4)

#define rc_convert(scalar, x) ((scalar)(x))
#define RC_FIRST_EIGHT(f) f(0), f(1), f(2), f(3), f(4), f(5), f(6), f(7)
#if RC_LANES == 8
#define rc_convert8 RC_CONVERT
#define RC_ALL_LANES(f) RC_FIRST_EIGHT(f)
#else
#define rc_convert16 RC_CONVERT
#define RC_ALL_LANES(f) RC_FIRST_EIGHT(f), f(8), f(9), f(10), f(11), f(12), f(13), f(14), f(15)
#endif

// A bit for each lane of the mask.
RC_INLINE uint rc_lane_bits(RC_TYPE(int) mask) {
#if defined(__AVX512DQ__) && RC_LANES == 16
    return __builtin_ia32_cvtd2mask512(mask);
#elif defined(__AVX__) && RC_LANES == 16
    return __builtin_ia32_movmskps256(as_float8(mask.lo)) | __builtin_ia32_movmskps256(as_float8(mask.hi))
                                                                << 8;
#elif defined(__AVX__)
    return __builtin_ia32_movmskps256(as_float8(mask));
#else
    uint bits = 0;
#pragma unroll
    for (int lane = 0; lane < RC_LANES; lane++) bits |= mask[lane] & 1 << lane;
    return bits;
#endif
}

RC_INLINE int rc_any(RC_TYPE(int) mask) {
#if defined(__AVX512DQ__) || RC_LANES == 8
    return rc_lane_bits(mask) != 0;
#elif defined(__AVX__)
    return __builtin_ia32_movmskps256(as_float8(mask.lo | mask.hi)) != 0;
#else
    return rc_lane_bits(mask) != 0;
#endif
}

// Clang narrows a mask to a bit a lane wherever it can. AVX2 has no registers for that, and spends more on
// packing and unpacking than on the work. So there a truth is hidden from the optimiser, and chooses by the
// processor's own instruction.
#if defined(__AVX__) && !defined(__AVX512DQ__)
RC_INLINE int8 rc_settled(int8 truth) {
    __asm__("" : "+x"(truth));
    return truth;
}

RC_INLINE float8 rc_select(int8 mask, float8 a, float8 b) {
    return __builtin_ia32_blendvps256(b, a, as_float8(mask));
}

#if RC_LANES == 16
RC_INLINE int16 rc_settled(int16 truth) {
    return (int16)(rc_settled(truth.lo), rc_settled(truth.hi));
}

RC_INLINE float16 rc_select(int16 mask, float16 a, float16 b) {
    return (float16)(rc_select(mask.lo, a.lo, b.lo), rc_select(mask.hi, a.hi, b.hi));
}
#endif
#else
RC_INLINE RC_TYPE(int) rc_settled(RC_TYPE(int) truth) {
    return truth;
}

RC_INLINE RC_TYPE(float) rc_select(RC_TYPE(int) mask, RC_TYPE(float) a, RC_TYPE(float) b) {
#if defined(__AVX512F__)
    // Clang gets the truth table wrong when it joins a choice of bits with a mask (LLVM's issue 157929).
    __asm__("" : "+v"(a));
#endif
    return mask ? a : b;
}
#endif

RC_INLINE RC_TYPE(uint) rc_select(RC_TYPE(int) mask, RC_TYPE(uint) a, RC_TYPE(uint) b) {
    return RC_AS(uint)(rc_select(mask, RC_AS(float)(a), RC_AS(float)(b)));
}

RC_INLINE RC_TYPE(int) rc_select(RC_TYPE(int) mask, RC_TYPE(int) a, RC_TYPE(int) b) {
    return RC_AS(int)(rc_select(mask, RC_AS(float)(a), RC_AS(float)(b)));
}

RC_INLINE RC_TYPE(ulong) rc_select(RC_TYPE(int) mask, RC_TYPE(ulong) a, RC_TYPE(ulong) b) {
    RC_TYPE(ulong) wide = RC_CONVERT(ulong, mask);
    return a & wide | b & ~wide;
}

#define RC_EACH_LANE_IN(mask)                                                                                \
    for (uint left = rc_lane_bits(mask), lane; left && (lane = __builtin_ctz(left), 1); left &= left - 1)

#define RC_OWN_WORD(lane) ((const uint *)array)[place[lane]]
#define RC_SHARED_WORD(lane) array[index[lane]]
#define RC_NUMBER(lane) lane

RC_INLINE RC_TYPE(uint) rc_load(const RC_TYPE(uint) * array, RC_TYPE(uint) index) {
    RC_TYPE(uint) place = index * RC_LANES + (RC_TYPE(uint))(RC_ALL_LANES(RC_NUMBER));
    return (RC_TYPE(uint))(RC_ALL_LANES(RC_OWN_WORD));
}

RC_INLINE RC_TYPE(uint) rc_load(const uint *array, RC_TYPE(uint) index) {
    return (RC_TYPE(uint))(RC_ALL_LANES(RC_SHARED_WORD));
}

RC_INLINE RC_TYPE(uint) rc_load(constant uint *array, RC_TYPE(uint) index) {
    return (RC_TYPE(uint))(RC_ALL_LANES(RC_SHARED_WORD));
}

RC_INLINE void rc_store(RC_TYPE(int) mask, RC_TYPE(uint) * array, RC_TYPE(uint) index, RC_TYPE(uint) word) {
    RC_EACH_LANE_IN(mask)((uint *)(array + ((uint *)&index)[lane]))[lane] = ((uint *)&word)[lane];
}

RC_INLINE void rc_store(RC_TYPE(int) mask, RC_TYPE(uint) * array, uint index, RC_TYPE(uint) word) {
    array[index] = rc_select(mask, word, array[index]);
}

// The value in each corner of the lane's quad, or of its own row or column there.
#define RC_LEFT(lane) value[lane & ~1]
#define RC_RIGHT(lane) value[lane | 1]
#define RC_BELOW(lane) value[lane & ~4]
#define RC_ABOVE(lane) value[lane | 4]
#define RC_FIRST(lane) value[lane & ~5]
#define RC_FIRST_RIGHT(lane) value[lane & ~4 | 1]
#define RC_FIRST_ABOVE(lane) value[lane & ~1 | 4]
#define RC_DIFFERENCE(name, to, from)                                                                        \
    RC_INLINE RC_TYPE(float) name(RC_TYPE(float) value) {                                                    \
        return (RC_TYPE(float))(RC_ALL_LANES(to)) - (RC_TYPE(float))(RC_ALL_LANES(from));                    \
    }

RC_DIFFERENCE(rc_dx, RC_RIGHT, RC_LEFT)
RC_DIFFERENCE(rc_dy, RC_ABOVE, RC_BELOW)
RC_DIFFERENCE(rc_coarse_dx, RC_FIRST_RIGHT, RC_FIRST)
RC_DIFFERENCE(rc_coarse_dy, RC_FIRST_ABOVE, RC_FIRST)
