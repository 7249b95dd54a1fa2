#include "base/scalar.h"

#include <float.h>
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const ScalarInfo scalars[SCALAR_COUNT] = {
    [SCALAR_I8] = {"char", "i8", 1, false, INT8_MIN, INT8_MAX},
    [SCALAR_U8] = {"uchar", "u8", 1, false, 0, UINT8_MAX},
    [SCALAR_I16] = {"short", "i16", 2, false, INT16_MIN, INT16_MAX},
    [SCALAR_U16] = {"ushort", "u16", 2, false, 0, UINT16_MAX},
    [SCALAR_I32] = {"int", "i32", 4, false, INT32_MIN, INT32_MAX},
    [SCALAR_U32] = {"uint", "u32", 4, false, 0, UINT32_MAX},
    [SCALAR_I64] = {"long", "i64", 8, false, INT64_MIN, INT64_MAX},
    [SCALAR_U64] = {"ulong", "u64", 8, false, 0, UINT64_MAX},
    [SCALAR_F16] = {"half", "f16", 2, true, -65504, 65504},
    [SCALAR_F32] = {"float", "f32", 4, true, -FLT_MAX, FLT_MAX},
    [SCALAR_F64] = {"double", "f64", 8, true, -DBL_MAX, DBL_MAX},
};

typedef union {
    int8_t i8;
    uint8_t u8;
    int16_t i16;
    uint16_t u16;
    int32_t i32;
    uint32_t u32;
    int64_t i64;
    uint64_t u64;
    float f32;
    double f64;
} Number;

bool scalar_find(const char *name, Scalar *scalar) {
    for (*scalar = 0; *scalar < SCALAR_COUNT; ++*scalar)
        if (strcmp(name, scalars[*scalar].name) == 0 || strcmp(name, scalars[*scalar].short_name) == 0)
            return true;
    return false;
}

// IEEE 754 binary16: a sign, five bits of exponent biased by 15, ten of fraction.
static float from_half(uint16_t bits) {
    int exponent = (bits >> 10) & 31;
    int fraction = bits & 1023;
    float size = exponent ? ldexpf((float)(fraction + 1024), exponent - 25) : ldexpf((float)fraction, -24);
    if (exponent == 31) size = fraction ? NAN : INFINITY;
    return bits & 0x8000 ? -size : size;
}

static uint16_t to_half(double value) {
    int sign = signbit(value) ? 0x8000 : 0;
    if (!isfinite(value)) return (uint16_t)(sign | (isnan(value) ? 0x7e00 : 0x7c00));
    int exponent = ilogb(fmax(fabs(value), 0x1p-14));
    return (uint16_t)(sign | (((exponent + 14) << 10) + (int)rint(ldexp(fabs(value), 10 - exponent))));
}

long double scalar_load(Scalar scalar, const void *from) {
    Number number = {.u64 = 0};
    memcpy(&number, from, scalars[scalar].bytes);
    switch (scalar) {
    case SCALAR_I8: return number.i8;
    case SCALAR_U8: return number.u8;
    case SCALAR_I16: return number.i16;
    case SCALAR_U16: return number.u16;
    case SCALAR_I32: return number.i32;
    case SCALAR_U32: return number.u32;
    case SCALAR_I64: return number.i64;
    case SCALAR_U64: return number.u64;
    case SCALAR_F16: return from_half(number.u16);
    case SCALAR_F32: return number.f32;
    default: return number.f64;
    }
}

bool scalar_store(Scalar scalar, long double value, void *to) {
    const ScalarInfo *info = &scalars[scalar];
    bool in_range = value >= info->lowest && value <= info->highest;
    if (info->is_real ? isfinite(value) && !in_range : !in_range || value != truncl(value)) return false;
    Number number = {.u64 = 0};
    switch (scalar) {
    case SCALAR_F16: number.u16 = to_half((double)value); break;
    case SCALAR_F32: number.f32 = (float)value; break;
    case SCALAR_F64: number.f64 = (double)value; break;
    // On a little-endian host every narrower integer is the start of the widest.
    default: number.u64 = value < 0 ? (uint64_t)(int64_t)value : (uint64_t)value;
    }
    memcpy(to, &number, info->bytes);
    return true;
}

void scalar_to_text(Scalar scalar, const void *from, char text[NUMBER_TEXT_BYTES]) {
    const int most_digits = 20;
    long double value = scalar_load(scalar, from);
    // Six digits keep 100000 from turning into 1e+05.
    for (int digits = scalars[scalar].is_real ? 6 : most_digits; digits <= most_digits; digits++) {
        snprintf(text, NUMBER_TEXT_BYTES, "%.*Lg", digits, isnan(value) ? fabsl(value) : value);
        Number again;
        if (scalar_store(scalar, strtold(text, NULL), &again) &&
            memcmp(&again, from, scalars[scalar].bytes) == 0)
            return;
    }
}
