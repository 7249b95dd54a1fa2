// What kernels in OpenCL C need beyond the functions of shaders, once for each number of lanes.

// clang-format off
RC_INLINE rc_real rc_fraction(rc_real x) {
    rc_real rest = x - rc_floor(x);
    return rc_abs(x) == INFINITY ? rc_with_sign_of((rc_real)(0), x) : rest >= 1 ? (rc_real)(0x1.fffffep-1f) : rest;
}

// sinpi() and cospi(). Taking off whole half turns is exact. An infinity gives a NaN there.
RC_INLINE rc_real rc_turned(rc_real rest, rc_real half_turns) {
    rc_real y = rc_sine_of_rest(rest * M_PI_F, (rc_real)(0));
    return rc_fract(0.5f * half_turns) == 0 ? y : -y;
}

RC_INLINE rc_real rc_sine_of_half_turns(rc_real x) { return rc_turned(x - rc_round(x), rc_round(x)); }
RC_INLINE rc_real rc_cosine_of_half_turns(rc_real x) { return rc_turned(0.5f - rc_abs(x - rc_round(x)), rc_round(x)); }

#define rc_double RC_TYPE(double)
RC_INLINE rc_double rc_abs(rc_double x) { return RC_LEAN(fabs, abs)(x); }
RC_INLINE rc_double rc_floor(rc_double x) { return RC_LEAN(floor, floor)(x); }
RC_INLINE rc_double rc_ceil(rc_double x) { return RC_LEAN(ceil, ceil)(x); }
RC_INLINE rc_double rc_trunc(rc_double x) { return RC_LEAN(trunc, trunc)(x); }
RC_INLINE rc_double rc_round(rc_double x) { return RC_LEAN(rint, roundeven)(x); }
RC_INLINE rc_double rc_min(rc_double a, rc_double b) { return RC_LEAN(fmin, min)(a, b); }
RC_INLINE rc_double rc_max(rc_double a, rc_double b) { return RC_LEAN(fmax, max)(a, b); }

RC_INLINE rc_double rc_fraction(rc_double x) {
    rc_double whole;
    return fract(x, &whole);
}

// A masked lane may hold any divisor, so none traps. The quotient's bits come back without a sign.
#define RC_EXACT_QUOTIENT(name, scalar)                                                                      \
    RC_INLINE RC_TYPE(u##scalar) name(RC_TYPE(u##scalar) a, RC_TYPE(u##scalar) b) {                          \
        return a / (b == 0 ? (RC_TYPE(u##scalar))(1) : b);                                                   \
    }                                                                                                        \
    RC_INLINE RC_TYPE(u##scalar) name(RC_TYPE(scalar) a, RC_TYPE(scalar) b) {                                \
        RC_TYPE(scalar) quotient = a / (b == 0 || b == -1 ? (RC_TYPE(scalar))(1) : b);                       \
        return b == -1 ? -RC_AS(u##scalar)(a) : RC_AS(u##scalar)(quotient);                                  \
    }

#if RC_LANES == 1
RC_EXACT_QUOTIENT(rc_whole_quotient, int)
RC_EXACT_QUOTIENT(rc_whole_quotient, long)
#else
// Processors divide no vectors of integers, but a double holds the quotient of two ints closely enough. The half
// keeps it clear of whole numbers, since -cl-fast-relaxed-math may multiply by a reciprocal.
RC_INLINE rc_whole rc_whole_quotient(rc_signed a, rc_signed b) {
    rc_signed divisor = b == 0 || b == -1 ? (rc_signed)(1) : b;
    rc_double dividend = RC_CONVERT(double, a) + 0.5 * RC_CONVERT(double, a >> 31 | 1);
    rc_whole quotient = rc_to_bits(RC_CONVERT(int, dividend / RC_CONVERT(double, divisor)));
    return b == -1 ? -rc_to_bits(a) : quotient;
}

RC_INLINE rc_whole rc_whole_quotient(rc_whole a, rc_whole b) {
    return RC_CONVERT(uint, (RC_CONVERT(double, a) + 0.5) / RC_CONVERT(double, rc_divisor(b)));
}

RC_INLINE rc_double rc_select(rc_truth mask, rc_double a, rc_double b) {
    return RC_AS(double)(rc_select(mask, RC_AS(ulong)(a), RC_AS(ulong)(b)));
}

#define RC_LONG_QUOTIENT(scalar)                                                                             \
    static __attribute__((overloadable, noinline)) void rc_divide_each(scalar *a, const scalar *b) {         \
        for (int lane = 0; lane < RC_LANES; lane++) a[lane] = rc_whole_quotient(a[lane], b[lane]);           \
    }                                                                                                        \
    RC_INLINE RC_TYPE(ulong) rc_whole_quotient(RC_TYPE(scalar) a, RC_TYPE(scalar) b) {                       \
        if (!rc_any(RC_CONVERT(int, (a | b) >> 31 != 0)))                                                    \
            return RC_CONVERT(ulong, rc_whole_quotient(RC_CONVERT(int, a), RC_CONVERT(int, b)));             \
        RC_TYPE(scalar) both[] = {a, b};                                                                     \
        rc_divide_each((scalar *)&both[0], (scalar *)&both[1]);                                              \
        return RC_AS(ulong)(both[0]);                                                                        \
    }

RC_LONG_QUOTIENT(long)
RC_LONG_QUOTIENT(ulong)
#endif
// clang-format on
