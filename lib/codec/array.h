// Numbers that are not pictures: .npy arrays. Failures are STATUS_USAGE and call the file `name`.
#pragma once

#include "codec/field.h"

// Packed, in C order (the last index runs fastest) and host byte order.
typedef struct {
    Scalar type;     // of its items, unless they are records
    Field *record;   // or NULL
    bool is_boolean; // its numbers were booleans in the file
    int rank;
    size_t shape[ARRAY_MAX_RANK];
    size_t count; // the product of the shape
    GBytes *data; // a slice of the file's mapping wherever the file already has this form
} Array;

// Booleans become SCALAR_I8.
bool array_from_npy(GBytes *content, const char *name, Array *array, Error *error);

Shape array_shape(const Array *array);

// Accepts a zeroed array.
void array_clear(Array *array);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Array, array_clear)
