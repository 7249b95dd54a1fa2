// Calls and values that --fast-math must leave as OpenCL defines them.
#include "expect.h"

#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#pragma runcl buffer spare count=4
#pragma runcl param one=1

// A CPU without AVX-512 warns about any call with a float16.
#pragma clang diagnostic ignored "-Wunknown-warning-option"
#pragma clang diagnostic ignored "-Wpsabi"

#define APPLY(function, x) function(x)

// Everything is made from `one`, so that the device works it out and not the compiler.
static void check_special_values(Log *results, float one) {
    float zero = one - 1, huge = INFINITY * one, nothing = NAN * one;
    HOLDS(sin(zero) == 0 && cos(zero) == 1 && exp(zero) == 1 && log(one) == 0);
    HOLDS(exp2(3 * one) == 8 && pow(10 * one, 2 * one) == 100 && pow(0.3f * one, one) == 0.3f);
    HOLDS(exp(-1000 * one) == 0 && exp(-huge) == 0 && exp10(-1e30f * one) == 0);
    HOLDS(exp(89 * one) == huge && exp2(huge) == huge && isfinite(exp2(127.9f * one)));
    HOLDS(log(zero) == -huge && log2(-zero) == -huge && log10(huge) == huge && isnan(log(-one)));
    HOLDS(isnan(sin(nothing)) && isnan(cos(huge)) && isnan(exp(nothing)) && isnan(log(nothing)));
    HOLDS(fabs(sin(1e30f * one)) <= 1 && fabs(cos(-3e9f * one)) <= 1);
    HOLDS(fabs(tan(M_PI_2_F * one)) > 1e6f); // a GPU's is infinite
    HOLDS(pow(zero, 2.2f) == 0 && pow(zero, zero) == 1 && pow(zero, -one) == huge);
    HOLDS(pow(nothing, zero) == 1 && pow(one, nothing) == 1 && pow(0.5f * one, huge) == 0);
    HOLDS(isnan(pow(-2 * one, 0.5f)) && isnan(powr(-2 * one, 0.5f)) && pow(-huge, 3 * one) == -huge);
    NEAR(pow(-2 * one, 3), -8);
    NEAR(pow(-2 * one, -2), 0.25f);
    NEAR(pow(-one, 1e10f), 1);
    NEAR(pown(-2 * one, -3), -0.125f);
    NEAR(atan2(zero, zero), 0);
    NEAR(atan2(-zero, -one), -M_PI_F);
    NEAR(atan2(huge, -huge), 0.75f * M_PI_F);
    NEAR(asin(-one) + acos(-one), M_PI_2_F);
    HOLDS(acos(one) == 0 && isnan(asin(2 * one)) && isnan(acos(-2 * one)) && isnan(atan(nothing)));
    HOLDS(tanh(100 * one) == 1 && tanh(-huge) == -1 && isfinite(cosh(89 * one)) && cbrt(zero) == 0);
    HOLDS(fmod(-7.5f * one, 2) == -1.5f && fmod(one, huge) == 1 && isnan(fmod(one, zero)));
    WITHIN(hypot(3e30f * one, 4e30f) / 1e30f, 5, 1e-5f);
}

static void check_types(Log *results, float one, global float4 *spare) {
    float16 v = one * (float16)(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
    NEAR2(exp2(v.s12), V2(2, 4));
    WITHIN3(pow(v.s123, 3), V3(1, 8, 27), 1e-4f);
    NEAR3(pow(2.0f, v.s123), V3(2, 4, 8));
    NEAR3(pown(-v.s0123, (int4)(1, 2, 3, 2)).yzw, V3(1, -8, 9));
    NEAR3(log2(v.hi).s047, V3(3, 3.5849625f, 3.9068906f));
    NEAR3(cos(v).s19f, V3(0.5403023f, -0.9111303f, -0.7596879f));
    NEAR2(atan2(v.s10, 1.0f), V2(M_PI_4_F, 0));

    double precise = one;
    HOLDS(sizeof sin(precise) == 8 && fabs(sin(precise) - 0.8414709848078965) < 1e-15);
    HOLDS(fabs(pow((double3)(2 * precise), 0.5).z - M_SQRT2) < 1e-15 && fabs(exp(1.0) - M_E) < 1e-15);

    float cosines[2], *next = cosines, angle = one;
    NEAR(sincos(angle++, next++), 0.841471f);
    HOLDS(angle == 2 && next == cosines + 1);
    NEAR(cosines[0], 0.5403023f);
    NEAR(sincos(v.s0123, spare).w, 0.14112f);
    NEAR(spare->z, -0.4161468f);
}

typedef struct {
    float sin, pow;
} Names;

static void check_names(Log *results, float exp) {
    Names log = {exp, 2};
    NEAR(log.sin + log.pow, 3);
    NEAR((cos)(exp) + APPLY(cos, exp), 2 * 0.5403023f);
}

kernel void render(global float *out, global float4 *spare, float one) {
    if (get_global_id(0) > 0) return;
    Log results = {out};
    check_special_values(&results, one);
    check_types(&results, one, spare);
    check_names(&results, one);
}
