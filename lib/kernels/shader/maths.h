// The IR's operations. This is compiled once for each number of lanes. Where GLSL leaves a result open, it is
// what graphics cards give, and nothing traps.

#define rc_real RC_TYPE(float)
#define rc_whole RC_TYPE(uint)
#define rc_signed RC_TYPE(int)
#define rc_truth RC_TYPE(int)

// clang-format off
RC_INLINE rc_real rc_from_bits(rc_whole x) { return RC_AS(float)(x); }
RC_INLINE rc_whole rc_to_bits(rc_real x) { return RC_AS(uint)(x); }
RC_INLINE rc_whole rc_to_bits(rc_signed x) { return RC_AS(uint)(x); }
RC_INLINE rc_signed rc_with_sign(rc_whole x) { return RC_AS(int)(x); }
RC_INLINE rc_truth rc_is_set(rc_whole x) { return x != 0; }

RC_INLINE void rc_store_alike(rc_truth mask, rc_whole *array, uint index, rc_whole word) {
    array[index] = mask ? word : array[index];
}

// --- Integers ---

RC_INLINE rc_truth rc_signed_less(rc_whole a, rc_whole b) { return rc_with_sign(a) < rc_with_sign(b); }
RC_INLINE rc_truth rc_signed_greater(rc_whole a, rc_whole b) { return rc_signed_less(b, a); }
RC_INLINE rc_truth rc_signed_at_most(rc_whole a, rc_whole b) { return !rc_signed_less(b, a); }
RC_INLINE rc_truth rc_signed_at_least(rc_whole a, rc_whole b) { return !rc_signed_less(a, b); }

RC_INLINE rc_whole rc_unsigned_min(rc_whole a, rc_whole b) { return a < b ? a : b; }
RC_INLINE rc_whole rc_unsigned_max(rc_whole a, rc_whole b) { return a < b ? b : a; }
RC_INLINE rc_whole rc_signed_min(rc_whole a, rc_whole b) { return rc_signed_less(a, b) ? a : b; }
RC_INLINE rc_whole rc_signed_max(rc_whole a, rc_whole b) { return rc_signed_less(a, b) ? b : a; }

RC_INLINE rc_whole rc_unsigned_clamp(rc_whole x, rc_whole low, rc_whole high) {
    return rc_unsigned_min(rc_unsigned_max(x, low), high);
}

RC_INLINE rc_whole rc_signed_clamp(rc_whole x, rc_whole low, rc_whole high) {
    return rc_signed_min(rc_signed_max(x, low), high);
}

RC_INLINE rc_whole rc_within(rc_whole index, rc_whole last) { return rc_signed_clamp(index, (rc_whole)(0), last); }
RC_INLINE rc_whole rc_signed_sign(rc_whole x) { return rc_signed_clamp(x, (rc_whole)(~0u), (rc_whole)(1)); }
RC_INLINE rc_whole rc_signed_abs(rc_whole x) { return rc_with_sign(x) < 0 ? -x : x; }
RC_INLINE rc_whole rc_signed_shift(rc_whole x, rc_whole by) { return rc_to_bits(rc_with_sign(x) >> rc_with_sign(by)); }

// A division by zero sets all bits.
RC_INLINE rc_whole rc_divisor(rc_whole b) { return b == 0 ? (rc_whole)(1) : b; }
RC_INLINE rc_whole rc_quotient(rc_whole a, rc_whole b) { return b == 0 ? ~b : a / rc_divisor(b); }
RC_INLINE rc_whole rc_remainder(rc_whole a, rc_whole b) { return b == 0 ? ~b : a % rc_divisor(b); }

// The lowest integer over -1 would trap too.
RC_INLINE rc_signed rc_signed_divisor(rc_whole b) { return rc_with_sign(b + 1 < 2 ? (rc_whole)(1) : b); }

RC_INLINE rc_whole rc_signed_quotient(rc_whole a, rc_whole b) {
    return b == 0 ? ~b : b == ~0u ? -a : rc_to_bits(rc_with_sign(a) / rc_signed_divisor(b));
}

RC_INLINE rc_whole rc_signed_remainder(rc_whole a, rc_whole b) {
    return b == 0 ? ~b : rc_to_bits(rc_with_sign(a) % rc_signed_divisor(b));
}

// With the sign of the divisor.
RC_INLINE rc_whole rc_signed_modulo(rc_whole a, rc_whole b) {
    rc_whole rest = rc_signed_remainder(a, b);
    return rest != 0 && rc_with_sign(rest ^ b) < 0 ? rest + b : rest;
}

RC_INLINE rc_whole rc_low_bits(rc_whole count) { return count > 31 ? (rc_whole)(~0u) : ((rc_whole)(1) << count) - 1; }
RC_INLINE rc_whole rc_bit_field(rc_whole x, rc_whole first, rc_whole count) { return x >> first & rc_low_bits(count); }

RC_INLINE rc_whole rc_signed_bit_field(rc_whole x, rc_whole first, rc_whole count) {
    return count == 0 ? count : rc_signed_shift(x << (32 - first - count), 32 - count);
}

RC_INLINE rc_whole rc_with_bit_field(rc_whole x, rc_whole field, rc_whole first, rc_whole count) {
    return (x & ~(rc_low_bits(count) << first)) | (field & rc_low_bits(count)) << first;
}

RC_INLINE rc_whole rc_count_bits(rc_whole x) { return popcount(x); }
RC_INLINE rc_whole rc_highest_bit(rc_whole x) { return 31 - clz(x); }
RC_INLINE rc_whole rc_signed_highest_bit(rc_whole x) { return rc_highest_bit(rc_with_sign(x) < 0 ? ~x : x); }
RC_INLINE rc_whole rc_lowest_bit(rc_whole x) { return rc_highest_bit(x & -x); }

RC_INLINE rc_whole rc_reverse_bits(rc_whole x) {
    x = (x & 0x55555555u) << 1 | (x >> 1 & 0x55555555u);
    x = (x & 0x33333333u) << 2 | (x >> 2 & 0x33333333u);
    x = (x & 0x0f0f0f0fu) << 4 | (x >> 4 & 0x0f0f0f0fu);
    x = (x & 0x00ff00ffu) << 8 | (x >> 8 & 0x00ff00ffu);
    return x << 16 | x >> 16;
}

// --- Floats ---

RC_INLINE rc_real rc_abs(rc_real x) { return RC_LEAN(fabs, abs)(x); }
RC_INLINE rc_real rc_floor(rc_real x) { return RC_LEAN(floor, floor)(x); }
RC_INLINE rc_real rc_ceil(rc_real x) { return RC_LEAN(ceil, ceil)(x); }
RC_INLINE rc_real rc_trunc(rc_real x) { return RC_LEAN(trunc, trunc)(x); }
RC_INLINE rc_real rc_round(rc_real x) { return RC_LEAN(rint, roundeven)(x); }
RC_INLINE rc_real rc_fract(rc_real x) { return x - rc_floor(x); }
RC_INLINE rc_real rc_mod(rc_real x, rc_real y) { return x - y * rc_floor(x / y); }

// These drop a NaN. For vectors Clang takes three instructions, even if `b` is a constant.
#if RC_LANES == 16 && defined(__AVX512DQ__)
RC_INLINE rc_real rc_min(rc_real a, rc_real b) { return __builtin_ia32_rangeps512_mask(a, b, 4, a, 0xffff, 4); }
RC_INLINE rc_real rc_max(rc_real a, rc_real b) { return __builtin_ia32_rangeps512_mask(a, b, 5, a, 0xffff, 4); }
#elif RC_LANES >= 8 && defined(__AVX__)
RC_INLINE rc_real rc_min(rc_real a, rc_real b) { return b != b ? a : a < b ? a : b; }
RC_INLINE rc_real rc_max(rc_real a, rc_real b) { return b != b ? a : a > b ? a : b; }
#else
RC_INLINE rc_real rc_min(rc_real a, rc_real b) { return RC_LEAN(fmin, min)(a, b); }
RC_INLINE rc_real rc_max(rc_real a, rc_real b) { return RC_LEAN(fmax, max)(a, b); }
#endif
RC_INLINE rc_real rc_clamp(rc_real x, rc_real low, rc_real high) { return rc_min(rc_max(x, low), high); }
RC_INLINE rc_real rc_between(rc_real x, float low, float high) { return rc_clamp(x, (rc_real)(low), (rc_real)(high)); }

RC_INLINE rc_truth rc_is_nan(rc_real x) { return x != x; }
RC_INLINE rc_truth rc_is_infinite(rc_real x) { return rc_abs(x) == INFINITY; }
RC_INLINE rc_real rc_sign(rc_real x) { return x > 0 ? (rc_real)(1) : x < 0 ? (rc_real)(-1) : (rc_real)(0); }
RC_INLINE rc_real rc_step(rc_real edge, rc_real x) { return x < edge ? (rc_real)(0) : (rc_real)(1); }
RC_INLINE rc_real rc_mix(rc_real a, rc_real b, rc_real t) { return a + (b - a) * t; }
RC_INLINE rc_real rc_multiply_add(rc_real a, rc_real b, rc_real c) { return a * b + c; }
RC_INLINE rc_real rc_radians(rc_real x) { return x * 0.0174532925f; }
RC_INLINE rc_real rc_degrees(rc_real x) { return x * 57.2957795f; }
RC_INLINE rc_real rc_ldexp(rc_real x, rc_whole power) { return ldexp(x, rc_with_sign(power)); }

RC_INLINE rc_real rc_with_sign_of(rc_real x, rc_real model) {
    return rc_from_bits((rc_to_bits(x) & 0x7fffffffu) | (rc_to_bits(model) & 0x80000000u));
}

RC_INLINE rc_real rc_refracted_cosine_squared(rc_real cosine, rc_real ratio) {
    return 1 - ratio * ratio * (1 - cosine * cosine);
}

RC_INLINE rc_real rc_from_signed(rc_whole x) { return RC_CONVERT(float, rc_with_sign(x)); }
RC_INLINE rc_real rc_from_unsigned(rc_whole x) { return RC_CONVERT(float, x); }

// Conversions stop at the ends of the range, and make 0 of a NaN.
#if RC_ON_GPU && RC_LANES == 1
RC_INLINE uint rc_to_signed(float x) { return as_uint(convert_int_sat(x)); }
RC_INLINE uint rc_to_unsigned(float x) { return convert_uint_sat(x); }
#else
RC_INLINE rc_whole rc_to_signed(rc_real x) {
    rc_signed whole = RC_CONVERT(int, rc_abs(x) < 0x1p31f ? x : (rc_real)(0));
    return rc_to_bits(x >= 0x1p31f ? (rc_signed)(INT_MAX) : x <= -0x1p31f ? (rc_signed)(INT_MIN) : whole);
}

RC_INLINE rc_whole rc_to_unsigned(rc_real x) {
    return x >= 0x1p32f ? (rc_whole)(UINT_MAX) : RC_CONVERT(uint, rc_between(x, 0, 0x1.fffffep31f));
}
#endif

// --- Fields of packed words, `width` bits each ---

RC_INLINE rc_whole rc_to_unorm(rc_real x, rc_whole width) {
    return rc_to_unsigned(rc_round(rc_between(x, 0, 1) * rc_from_unsigned(rc_low_bits(width))));
}

RC_INLINE rc_whole rc_to_snorm(rc_real x, rc_whole width) {
    return rc_to_signed(rc_round(rc_between(x, -1, 1) * rc_from_unsigned(rc_low_bits(width - 1))));
}

RC_INLINE rc_real rc_from_unorm(rc_whole field, rc_whole width) {
    return rc_from_unsigned(field) / rc_from_unsigned(rc_low_bits(width));
}

RC_INLINE rc_real rc_from_snorm(rc_whole field, rc_whole width) {
    rc_real whole = rc_from_signed(rc_signed_bit_field(field, (rc_whole)(0), width));
    return rc_between(whole / rc_from_unsigned(rc_low_bits(width - 1)), -1, 1);
}

// Rounds to the nearest half, and to the even one in a tie. Below 2^-14 a half counts in steps of 2^-24.
RC_INLINE rc_whole rc_to_half(rc_real x, rc_whole width) {
    rc_whole bits = rc_to_bits(rc_abs(x));
    rc_whole normal = rc_unsigned_min((bits - (112u << 23) + 0xfffu + (bits >> 13 & 1)) >> 13, (rc_whole)(0x7c00));
    rc_whole size = rc_abs(x) < 0x1p-14f ? rc_to_unsigned(rc_round(rc_abs(x) * 0x1p24f)) : normal;
    return (rc_is_nan(x) ? (rc_whole)(0x7e00) : size) | (rc_to_bits(x) >> 16 & 0x8000u);
}

RC_INLINE rc_real rc_from_half(rc_whole field, rc_whole width) {
    rc_whole size = field & 0x7fffu;
    rc_real normal = rc_from_bits((size << 13) + (size < 0x7c00u ? (rc_whole)(112u << 23) : (rc_whole)(224u << 23)));
    return rc_with_sign_of(size < 0x400u ? rc_from_unsigned(size) * 0x1p-24f : normal, rc_from_bits(field << 16));
}
// clang-format on
