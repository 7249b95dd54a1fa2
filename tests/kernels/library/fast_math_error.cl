// The largest error of one function over x in `xs` and y in `ys`, against the driver's double precision.
// It is measured as |error| / max(|answer|, unit): relative for unit 0, absolute up to 1 for unit 1.
#include <runcl/random.h>

#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#pragma runcl fast-math

// In the order of FUNCTIONS in fast_math.bats.
#define CASES(x, y)                                                                                          \
    switch (function) {                                                                                      \
    case 0: return sin(x);                                                                                   \
    case 1: return cos(x);                                                                                   \
    case 2: return tan(x);                                                                                   \
    case 3: return exp(x);                                                                                   \
    case 4: return exp2(x);                                                                                  \
    case 5: return exp10(x);                                                                                 \
    case 6: return log(x);                                                                                   \
    case 7: return log2(x);                                                                                  \
    case 8: return log10(x);                                                                                 \
    case 9: return pow(x, y);                                                                                \
    case 10: return powr(x, y);                                                                              \
    case 11: return pown(x, (int)y);                                                                         \
    case 12: return asin(x);                                                                                 \
    case 13: return acos(x);                                                                                 \
    case 14: return atan(x);                                                                                 \
    case 15: return atan2(x, y);                                                                             \
    case 16: return sinh(x);                                                                                 \
    case 17: return cosh(x);                                                                                 \
    case 18: return tanh(x);                                                                                 \
    case 19: return cbrt(x);                                                                                 \
    case 20: return hypot(x, y);                                                                             \
    default: return fmod(x, y);                                                                              \
    }

static float fast(int function, float x, float y) {
    CASES(x, y)
}

static double precise(int function, double x, double y) {
    CASES(x, y)
}

// A positive range is covered evenly in the logarithm.
static float pick(float2 range, rc_pcg *rng) {
    double low = range.x, high = range.y, u = rc_pcg_uint(rng) * 0x1p-32;
    return (float)(low > 0 ? low * exp(u * log(high / low)) : low + u * (high - low));
}

kernel void render(global float *out, int function, float2 xs, float2 ys, float unit, int count) {
    rc_pcg rng = rc_pcg_new(0, get_global_id(0));
    double worst = 0;
    for (int i = 0; i < count; i++) {
        float x = pick(xs, &rng), y = pick(ys, &rng);
        double answer = precise(function, x, y), got = fast(function, x, y);
        double error = got == answer ? 0 : fabs(got - answer) / fmax(fabs(answer), (double)unit);
        worst = isnan(error) ? 1e9 : fmax(worst, error);
    }
    out[3 * get_global_id(0)] = (float)worst;
}
