// Goes in front of the source under --fast-math; docs/fast-math.md gives the errors.
//
// PoCL runs several work-items in one vector instruction, until it meets a call, a branch that it cannot
// flatten or a product of float vectors. So these functions are inline, scalar and free of branches. Their
// locals end in an underscore to stay clear of the user's -D macros. Polynomials are minimax fits.

#define RC__FAST static inline __attribute__((__overloadable__, __always_inline__))

#ifdef cl_khr_fp64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#endif
#ifdef cl_khr_fp16
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#endif

// clang-format off
#if defined(RUNCL_NATIVE_MATH) || !defined(cl_khr_fp64)

RC__FAST float rc__sin(float x) { return native_sin(x); }
RC__FAST float rc__cos(float x) { return native_cos(x); }
RC__FAST float rc__tan(float x) { return native_tan(x); }
RC__FAST float rc__exp(float x) { return native_exp(x); }
RC__FAST float rc__exp2(float x) { return native_exp2(x); }
RC__FAST float rc__exp10(float x) { return native_exp10(x); }
RC__FAST float rc__log(float x) { return native_log(x); }
RC__FAST float rc__log2(float x) { return native_log2(x); }
RC__FAST float rc__log10(float x) { return native_log10(x); }

#else
#define RC__POLYNOMIALS

// PoCL defines each built-in's name as a macro. Where its version is several instructions, Clang's is one.
#ifdef sin
#define RC__LEAN(f, clang) __builtin_##clang
#else
#define RC__LEAN(f, clang) f
#endif

// sin(2 * pi * x). The clamp is no comparison: PoCL would pack those of neighbouring calls into a vector,
// and then give up on the work-items. It drops NaN, which the last term brings back.
RC__FAST float rc__turns(float x) {
    float r_ = x - RC__LEAN(rint, rintf)(x), s_ = r_ * r_, q_ = s_ * s_;
    float y = r_ * (0.25f - s_) *
              ((25.1327381f - 64.834343f * s_) + q_ * ((67.0327072f - 38.030426f * s_) + q_ * 12.0085363f));
    return RC__LEAN(fmin, fminf)(RC__LEAN(fmax, fmaxf)(y, -1.0f), 1.0f) + 0 * r_;
}

RC__FAST float rc__sin(float x) { return rc__turns(x * 0.159154943f); }
RC__FAST float rc__cos(float x) { return rc__turns(x * 0.159154943f + 0.25f); }

// The float nearest a pole is not on it, so its tangent is finite.
RC__FAST float rc__tan(float x) { return rc__sin(x) / (rc__cos(x) + 0x1p-40f); }

// At the ends of the clamp, the exponent's bits spell 0 and infinity. NaN passes through the fraction.
RC__FAST float rc__exp2(float x) {
    x = x > 128 ? 128 : x;
    int biased_ = (int)((x > -127 ? x : -127) + 127);
    float f_ = (x < -127 ? -127 : x) - (biased_ - 127);
    float y = 1 + f_ * (0.693151295f + f_ * (0.240164444f + f_ * (0.0557999387f + f_ * (0.00901699718f +
              f_ * 0.00186714588f))));
    return y * as_float(biased_ << 23);
}

RC__FAST float rc__exp(float x) { return rc__exp2(x * M_LOG2E_F); }
RC__FAST float rc__exp10(float x) { return rc__exp2(x * 3.32192809f); }

// Splits x into a power of two and a factor within sqrt(2) of 1.
RC__FAST float rc__log2(float x) {
    bool tiny_ = x < FLT_MIN;
    uint bits_ = as_uint(x * (tiny_ ? 0x1p24f : 1)) - as_uint(M_SQRT1_2_F);
    float m_ = as_float((bits_ & 0x7fffff) + as_uint(M_SQRT1_2_F));
    float r_ = (m_ - 1) / (m_ + 1), s_ = r_ * r_;
    float y = ((as_int(bits_) >> 23) - (tiny_ ? 24 : 0)) +
              r_ * (2.88539004f + s_ * (0.961798847f + s_ * (0.576714098f + s_ * 0.431743264f)));
    y = x > FLT_MAX ? x : y;
    return x > 0 ? y : x == 0 ? -INFINITY : NAN;
}

RC__FAST float rc__log(float x) { return rc__log2(x) * M_LN2_F; }
RC__FAST float rc__log10(float x) { return rc__log2(x) * 0.301029996f; }

RC__FAST float rc__atan2(float y, float x) {
    bool steep_ = fabs(y) > fabs(x);
    float r_ = (steep_ ? fabs(x) : fabs(y)) / (steep_ ? fabs(y) : fabs(x));
    r_ = fabs(x) == fabs(y) ? (y == 0 ? 0 : 1) : r_; // for 0 / 0 and infinity / infinity
    float s_ = r_ * r_;
    float a_ = r_ + r_ * s_ * (-0.333323926f + s_ * (0.199742123f + s_ * (-0.14041318f + s_ * (0.0996844247f +
               s_ * (-0.0602026209f + s_ * (0.0247336533f + s_ * -0.00482240599f))))));
    a_ = steep_ ? M_PI_2_F - a_ : a_;
    return copysign(as_int(x) < 0 ? M_PI_F - a_ : a_, y);
}

RC__FAST float rc__atan(float x) { return rc__atan2(x, 1.0f); }
RC__FAST float rc__asin(float x) { return rc__atan(x / sqrt((1 - x) * (1 + x))); }
RC__FAST float rc__acos(float x) { return 2 * rc__atan(sqrt((1 - x) / (1 + x))); }

RC__FAST float rc__half_exp(float x) { return rc__exp2(fabs(x) * M_LOG2E_F - 1); }
RC__FAST float rc__cosh(float x) { return rc__half_exp(x) + 0.25f / rc__half_exp(x); }

// Near 0 the exponentials cancel, so Taylor's series takes over.
RC__FAST float rc__sinh(float x) {
    float s_ = x * x, far_ = copysign(rc__half_exp(x) - 0.25f / rc__half_exp(x), x);
    float near_ = x + x * s_ * (1 / 6.0f + s_ * (1 / 120.0f + s_ * (1 / 5040.0f + s_ * (1 / 362880.0f))));
    return s_ < 1 ? near_ : far_;
}

RC__FAST float rc__tanh(float x) {
    float y = rc__sinh(x) / rc__cosh(x);
    return fabs(x) > 10 ? copysign(1.0f, x) : y;
}

RC__FAST float rc__cbrt(float x) { return copysign(rc__exp2(rc__log2(fabs(x)) * (1 / 3.0f)), x); }

RC__FAST float rc__hypot(float x, float y) {
    return (float)sqrt((double)x * (double)x + (double)y * (double)y);
}

// Exact while the quotient times y fits a double, that is below 2^29.
RC__FAST float rc__fmod(float x, float y) {
    double a_ = (double)fabs(x), b_ = (double)fabs(y), rest_ = a_ - RC__LEAN(rint, rint)(a_ / b_) * b_;
    rest_ = rest_ < 0 ? rest_ + b_ : rest_;
    float r_ = rest_ < 0 || rest_ >= b_ ? 0 : (float)rest_;
    return fabs(x) < fabs(y) ? x : copysign(r_, x);
}

#endif

// The commonest exponents are exact, and cost nothing when they are constants.
RC__FAST float rc__powr(float x, float y) {
    float r_ = rc__exp2(y * rc__log2(x));
    r_ = y == 1 ? x : y == 2 ? x * x : r_;
    return y == 0 || x == 1 ? 1 : r_;
}

RC__FAST float rc__pow(float x, float y) {
    bool whole_ = trunc(y) == y, odd_ = whole_ && trunc(y / 2) != y / 2;
    float r_ = rc__powr(fabs(x), y);
    r_ = odd_ ? copysign(r_, x) : r_;
    return x < 0 && x >= -FLT_MAX && !whole_ ? NAN : r_;
}

RC__FAST float rc__pown(float x, int y) {
    float r_ = rc__powr(fabs(x), (float)y);
    return y & 1 ? copysign(r_, x) : r_;
}

// Each function gets all the overloads of its built-in, so that every call resolves as it did before.
// Float vectors go part by part; doubles and halves go back to the built-in.
#define RC__VECTORS(each, f, Y) each(f, Y, 2, x, y) each(f, Y, 3, xy, z) each(f, Y, 4, lo, hi) \
    each(f, Y, 8, lo, hi) each(f, Y, 16, lo, hi)
#define RC__SPLIT1(f, Y, n, a, b) RC__FAST float##n f(float##n x) { return (float##n)(f(x.a), f(x.b)); }
#define RC__SPLIT2(f, Y, n, a, b) \
    RC__FAST float##n f(float##n x, Y##n y) { return (float##n)(f(x.a, y.a), f(x.b, y.b)); }

#define RC__WIDTHS(each, f, old, X, Y) each(f, old, X, Y) each(f, old, X##2, Y##2) each(f, old, X##3, Y##3) \
    each(f, old, X##4, Y##4) each(f, old, X##8, Y##8) each(f, old, X##16, Y##16)
#define RC__KEEP1(f, old, X, Y) RC__FAST X f(X x) { return old(x); }
#define RC__KEEP2(f, old, X, Y) RC__FAST X f(X x, Y y) { return old(x, y); }

#ifdef cl_khr_fp64
#define RC__DOUBLES(each, f, old, Y) RC__WIDTHS(each, f, old, double, Y)
#else
#define RC__DOUBLES(each, f, old, Y)
#endif
#ifdef cl_khr_fp16
#define RC__HALVES(each, f, old, Y) RC__WIDTHS(each, f, old, half, Y)
#else
#define RC__HALVES(each, f, old, Y)
#endif

#define RC__UNARY(f) RC__VECTORS(RC__SPLIT1, rc__##f, float) \
    RC__DOUBLES(RC__KEEP1, rc__##f, f, double) RC__HALVES(RC__KEEP1, rc__##f, f, half)
#define RC__BINARY(f) RC__VECTORS(RC__SPLIT2, rc__##f, float) \
    RC__DOUBLES(RC__KEEP2, rc__##f, f, double) RC__HALVES(RC__KEEP2, rc__##f, f, half)

RC__UNARY(sin) RC__UNARY(cos) RC__UNARY(tan) RC__UNARY(exp) RC__UNARY(exp2) RC__UNARY(exp10)
RC__UNARY(log) RC__UNARY(log2) RC__UNARY(log10) RC__BINARY(pow) RC__BINARY(powr)
RC__VECTORS(RC__SPLIT2, rc__pown, int)
RC__DOUBLES(RC__KEEP2, rc__pown, pown, int) RC__HALVES(RC__KEEP2, rc__pown, pown, int)

// One expression serves every type and address space. Adding 0 strips the latter from the type.
#define RC__SINCOS(x, p) \
    __extension__({ __typeof__(*(p) + 0) rc__angle = (x); *(p) = rc__cos(rc__angle); rc__sin(rc__angle); })

// Macros with parentheses replace calls only, and leave variables and arguments of the same name alone.
// PoCL has turned `sin` into `_cl_sin` by then.
#ifdef sin
#define _cl_sincos(...) RC__SINCOS(__VA_ARGS__)
#define _cl_sin(...) rc__sin(__VA_ARGS__)
#define _cl_cos(...) rc__cos(__VA_ARGS__)
#define _cl_tan(...) rc__tan(__VA_ARGS__)
#define _cl_exp(...) rc__exp(__VA_ARGS__)
#define _cl_exp2(...) rc__exp2(__VA_ARGS__)
#define _cl_exp10(...) rc__exp10(__VA_ARGS__)
#define _cl_log(...) rc__log(__VA_ARGS__)
#define _cl_log2(...) rc__log2(__VA_ARGS__)
#define _cl_log10(...) rc__log10(__VA_ARGS__)
#define _cl_pow(...) rc__pow(__VA_ARGS__)
#define _cl_powr(...) rc__powr(__VA_ARGS__)
#define _cl_pown(...) rc__pown(__VA_ARGS__)
#else
#define sincos(x, p) RC__SINCOS(x, p)
#define sin(x) rc__sin(x)
#define cos(x) rc__cos(x)
#define tan(x) rc__tan(x)
#define exp(x) rc__exp(x)
#define exp2(x) rc__exp2(x)
#define exp10(x) rc__exp10(x)
#define log(x) rc__log(x)
#define log2(x) rc__log2(x)
#define log10(x) rc__log10(x)
#define pow(x, y) rc__pow(x, y)
#define powr(x, y) rc__powr(x, y)
#define pown(x, y) rc__pown(x, y)
#endif

// GPUs and other CPU runtimes have quick versions of these.
#if defined(RC__POLYNOMIALS) && defined(sin)
RC__UNARY(asin) RC__UNARY(acos) RC__UNARY(atan) RC__UNARY(sinh) RC__UNARY(cosh) RC__UNARY(tanh)
RC__UNARY(cbrt) RC__BINARY(atan2) RC__BINARY(hypot) RC__BINARY(fmod)
#define _cl_asin(...) rc__asin(__VA_ARGS__)
#define _cl_acos(...) rc__acos(__VA_ARGS__)
#define _cl_atan(...) rc__atan(__VA_ARGS__)
#define _cl_sinh(...) rc__sinh(__VA_ARGS__)
#define _cl_cosh(...) rc__cosh(__VA_ARGS__)
#define _cl_tanh(...) rc__tanh(__VA_ARGS__)
#define _cl_cbrt(...) rc__cbrt(__VA_ARGS__)
#define _cl_atan2(...) rc__atan2(__VA_ARGS__)
#define _cl_hypot(...) rc__hypot(__VA_ARGS__)
#define _cl_fmod(...) rc__fmod(__VA_ARGS__)
#endif
    // clang-format on
