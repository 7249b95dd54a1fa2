// Each row is one built-in function, and each column one set of arguments.
#pragma runcl layout gray
#pragma runcl size 61x30

#ifndef REAL
#define REAL float
#endif
#define PASTE(a, b) a##b
#define VECTOR(type, count) PASTE(type, count)
typedef VECTOR(REAL, 3) real3;

static REAL result(int row, REAL x, REAL y, int n) {
    real3 v = (real3)(x, y, 0.25f), w = (real3)(y, 1, -x);
    REAL other, first;
    // clang-format off
    switch (row) {
    case 0: return sin(x) + 2 * cos(y);
    case 1: return tan(x / 4) + atan(y) + 2 * atan2(x, y);
    case 2: return exp(x) + exp2(y) + expm1(x / 8) + exp10(y / 4);
    case 3: return log(fabs(x) + 1) + log2(y * y + 1) + log10(y * y + 2) + log1p(x * x);
    case 4: return pow(fabs(x), y / 2) + pown(x, n % 4) + powr(y * y, x / 4) + rootn(fabs(x), 3);
    case 5: return sqrt(fabs(x)) + rsqrt(y * y + 1) + cbrt(x) + hypot(x, y);
    case 6: return floor(x) + 8 * ceil(y) + 64 * trunc(x);
    case 7: return rint((REAL)n / 2) + 64 * round((REAL)n / 2);
    case 8: return fmod(x, (REAL)0.75f) + remainder(y, (REAL)0.5f);
    case 9: return fmin(x, y) + 8 * fmax(x, (REAL)NAN) + 64 * clamp(x, (REAL)-1, (REAL)1);
    case 10: return mix(x, y, (REAL)0.25f) + step(x, y) + smoothstep((REAL)-1, (REAL)2, x) + sign(y);
    case 11: return copysign(x, y) + fdim(x, y) + maxmag(x, y) + 2 * minmag(x, y);
    case 12: return mad(x, y, x) + fma(y, y, x) + degrees(x) + radians(y);
    case 13: return length(v) + distance(v, w) + dot(v, w) + length(x);
    case 14: return dot(normalize(v), (real3)(1, 2, 3)) + normalize((real3)(0)).y;
    case 15: return dot(cross(v, w), (real3)(1, 2, 3));
    case 16: first = fract(x, &other); return first + 2 * other;
    case 17: first = modf(x, &other); return first + 2 * other;
    case 18: first = sincos(x, &other); return first + 2 * other;
    case 19: return sinpi(x) + 2 * cospi(y) + asinpi(x / 4);
    case 20: return asin(x / 4) + acos(y / 4) + sinh(x) + cosh(y) + tanh(x) + erf(y);
    case 21: return ldexp(x, n % 5) + ilogb(x * 100) + logb(y * 100);
    case 22: return isnan(sqrt(x)) + 2 * isinf(1 / floor(y)) + 4 * isfinite(log(x)) + 8 * signbit(y);
    case 23: return any(v > w) + 2 * all(v != w) + 4 * isless(x, y) + 8 * isunordered(x, sqrt(y));
    case 24: return dot(select(v, w, v < w), (real3)(1, 2, 3)) + (v < w ? v : -w).y;
    case 25: return (int)(x * 9) + convert_int_rte(y * 9) + convert_int_rtn(x) + convert_uchar_sat(x * 99);
    case 26: return (REAL)(n * 123456789L) / 1e9f + (REAL)(uint)(n - 70) / 1e9f + (char)(n * 9);
    case 27: return v[n % 3] + (v.zyx + w.xxy).y;
    case 28: return native_sin((float)x) + native_exp((float)y) + half_log(1 + (float)(x * x));
    case 29: {
        ushort stored[4];
        vstore_half3((float3)((float)x, (float)y, n), 0, (half *)stored);
        return stored[1] + vload_half(2, (half *)stored) + vload_half2(0, (half *)stored).x;
    }
    default: return 0;
    }
    // clang-format on
}

kernel void render(global float *out, int width) {
    int column = get_global_id(0), row = get_global_id(1);
    out[row * width + column] =
        (float)result(row, (column - 30.25f) / 8, (column * 7 % 61 - 29.5f) / 9, column);
}
