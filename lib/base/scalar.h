// OpenCL C's number types, which are also the element types of .npy and raw files.
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef enum {
    SCALAR_I8,
    SCALAR_U8,
    SCALAR_I16,
    SCALAR_U16,
    SCALAR_I32,
    SCALAR_U32,
    SCALAR_I64,
    SCALAR_U64,
    SCALAR_F16,
    SCALAR_F32,
    SCALAR_F64,
    SCALAR_COUNT,
} Scalar;

typedef struct {
    const char *name;       // "uchar"
    const char *short_name; // "u8"
    size_t bytes;
    bool is_real;
    long double lowest, highest;
} ScalarInfo;

extern const ScalarInfo scalars[SCALAR_COUNT];

// Takes either name.
bool scalar_find(const char *name, Scalar *scalar);

// A long double holds every 64-bit integer exactly. Neither function needs an aligned address.
long double scalar_load(Scalar scalar, const void *from);

// Returns false, storing nothing, if the value is out of range, or is a fraction and the type an integer.
bool scalar_store(Scalar scalar, long double value, void *to);

#define NUMBER_TEXT_BYTES 40

// With as few digits as still give the same bits.
void scalar_to_text(Scalar scalar, const void *from, char text[NUMBER_TEXT_BYTES]);
