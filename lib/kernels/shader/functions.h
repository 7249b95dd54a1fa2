// Roots, powers and angles, once for each number of lanes. A GPU uses its hardware, as its OpenGL does. A CPU
// gets polynomials, inline, because its library is called a lane at a time.

// clang-format off
#if RC_ON_GPU
RC_INLINE rc_real rc_divide(rc_real a, rc_real b) { return native_divide(a, b); }
RC_INLINE rc_real rc_sqrt(rc_real x) { return native_sqrt(x); }
RC_INLINE rc_real rc_inverse_sqrt(rc_real x) { return native_rsqrt(x); }
RC_INLINE rc_real rc_sin(rc_real x) { return native_sin(x); }
RC_INLINE rc_real rc_cos(rc_real x) { return native_cos(x); }
RC_INLINE rc_real rc_exp2(rc_real x) { return native_exp2(x); }
RC_INLINE rc_real rc_log2(rc_real x) { return native_log2(x); }
#else
RC_INLINE rc_real rc_divide(rc_real a, rc_real b) { return a / b; }
RC_INLINE rc_real rc_sqrt(rc_real x) { return sqrt(x); }
RC_INLINE rc_real rc_inverse_sqrt(rc_real x) { return 1 / sqrt(x); }

// sin(x - half_turns * pi), for the half turns that bring the angle within a quarter turn of 0. Pi is taken off
// in three parts, of which the first two multiply exactly. The polynomial is a minimax fit.
RC_INLINE rc_real rc_sine_of_rest(rc_real x, rc_real half_turns) {
    rc_real r = x - half_turns * 3.140625f - half_turns * 9.67502594e-4f - half_turns * 1.50995803e-7f, s = r * r;
    rc_real y = r + r * s * (-0.166666595f + s * (0.00833306461f + s * (-1.98094748e-4f + s * 2.60548132e-6f)));
    y = y > 1 ? (rc_real)(1) : y;
    return y < -1 ? (rc_real)(-1) : y;
}

RC_INLINE rc_real rc_negated_if_odd(rc_real y, rc_real count) {
    return rc_from_bits(rc_to_bits(y) ^ rc_to_bits(count + 0x1.8p23f) << 31);
}

// A float this large is too coarse for an angle. Hashes still count on a sine that varies.
RC_INLINE rc_real rc_smaller_angle(rc_real x) {
    return rc_abs(x) < 0x1p22f ? x : rc_from_unsigned(rc_to_bits(x) & 0x3fffffu) + 0 * x;
}

RC_INLINE rc_real rc_sin(rc_real x) {
    x = rc_smaller_angle(x);
    rc_real half_turns = rc_round(x * M_1_PI_F);
    return rc_negated_if_odd(rc_sine_of_rest(x, half_turns), half_turns);
}

RC_INLINE rc_real rc_cos(rc_real x) {
    x = rc_smaller_angle(x);
    rc_real half_turns = rc_floor(x * M_1_PI_F) + 1;
    return rc_negated_if_odd(rc_sine_of_rest(x, half_turns - 0.5f), half_turns);
}

// At the ends of the range, the exponent's bits spell 0 and infinity. A NaN passes through the fraction.
RC_INLINE rc_real rc_exp2(rc_real x) {
    x = x > 128 ? (rc_real)(128) : x;
    x = x < -127 ? (rc_real)(-127) : x;
    rc_real whole = rc_floor(x), f = x - whole;
    rc_real y = 1 + f * (0.693151295f + f * (0.240164444f + f * (0.0557999387f + f * (0.00901699718f +
                f * 0.00186714588f))));
    return y * rc_from_bits(rc_to_bits(whole + (127 + 0x1p23f)) << 23);
}

// Splits x into a power of two and a factor within sqrt(2) of 1.
RC_INLINE rc_real rc_log2(rc_real x) {
    rc_whole bits = rc_to_bits(x) - as_uint(M_SQRT1_2_F);
    rc_real m = rc_from_bits((bits & 0x7fffffu) + as_uint(M_SQRT1_2_F));
    rc_real r = (m - 1) / (m + 1), s = r * r;
    rc_real y = rc_from_signed(rc_signed_shift(bits, (rc_whole)(23))) +
                r * (2.88539004f + s * (0.961798847f + s * (0.576714098f + s * 0.431743264f)));
    y = x < FLT_MIN ? (rc_real)(-INFINITY) : y;
    y = x < 0 ? (rc_real)(NAN) : y;
    return x <= FLT_MAX ? y : x;
}
#endif

RC_INLINE rc_real rc_exp(rc_real x) { return rc_exp2(x * M_LOG2E_F); }
RC_INLINE rc_real rc_log(rc_real x) { return rc_log2(x) * M_LN2_F; }
RC_INLINE rc_real rc_tan(rc_real x) { return rc_divide(rc_sin(x), rc_cos(x) + 0x1p-40f); }

// Drivers turn a small whole power into a product, and shaders count on that for a negative x.
RC_INLINE rc_real rc_pow(rc_real x, rc_real y) {
    rc_real square = x * x;
    return y == 1 ? x : y == 2 ? square : y == 3 ? square * x : y == 4 ? square * square : rc_exp2(y * rc_log2(x));
}

RC_INLINE rc_real rc_smoothstep(rc_real from, rc_real to, rc_real x) {
    rc_real t = rc_between(rc_divide(x - from, to - from), 0, 1);
    return t * t * (3 - 2 * t);
}

RC_INLINE rc_real rc_atan2(rc_real y, rc_real x) {
    rc_real across = rc_abs(x), up = rc_abs(y);
    rc_truth is_steep = up > across;
    rc_real r = rc_divide(is_steep ? across : up, is_steep ? up : across);
    r = across == up ? rc_sign(up) : r; // for 0 / 0 and infinity / infinity
    rc_real s = r * r;
    rc_real a = r + r * s * (-0.333323926f + s * (0.199742123f + s * (-0.14041318f + s * (0.0996844247f +
                s * (-0.0602026209f + s * (0.0247336533f + s * -0.00482240599f))))));
    a = is_steep ? M_PI_2_F - a : a;
    a = x < 0 ? M_PI_F - a : a;
    return y < 0 ? -a : a;
}

RC_INLINE rc_real rc_atan(rc_real x) { return rc_atan2(x, (rc_real)(1)); }
RC_INLINE rc_real rc_asin(rc_real x) { return rc_atan2(x, rc_sqrt((1 - x) * (1 + x))); }
RC_INLINE rc_real rc_acos(rc_real x) { return rc_atan2(rc_sqrt((1 - x) * (1 + x)), x); }
RC_INLINE rc_real rc_cosh(rc_real x) { return 0.5f * (rc_exp(x) + rc_exp(-x)); }

// Near 0 the exponentials cancel, so Taylor's series takes over.
RC_INLINE rc_real rc_sinh(rc_real x) {
    rc_real s = x * x;
    return s < 0.1f ? x + x * s * (1 / 6.0f + s * (1 / 120.0f)) : 0.5f * (rc_exp(x) - rc_exp(-x));
}

RC_INLINE rc_real rc_tanh(rc_real x) { return rc_abs(x) > 10 ? rc_sign(x) : rc_divide(rc_sinh(x), rc_cosh(x)); }
RC_INLINE rc_real rc_asinh(rc_real x) { return rc_with_sign_of(rc_log(rc_abs(x) + rc_sqrt(x * x + 1)), x); }
RC_INLINE rc_real rc_acosh(rc_real x) { return rc_log(x + rc_sqrt(x * x - 1)); }
RC_INLINE rc_real rc_atanh(rc_real x) { return 0.5f * rc_log(rc_divide(1 + x, 1 - x)); }
// clang-format on
