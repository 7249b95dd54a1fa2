// Pairs the numbers of a buffer's element with those of a file's, by the names of their fields.
#pragma once

#include "codec/field.h"

// Numbers that follow each other on both sides. The offsets count from the start of an element.
typedef struct {
    size_t count;
    size_t buffer_offset, file_offset;
    Scalar buffer_type, file_type;
} Pairing;

// An array of Pairing, or NULL if a field is missing, surplus or of another shape. Both sides hold records,
// or both hold numbers.
GArray *fields_match(const Field *buffer, const Field *file, Error *error);

// Whether each number has the same place and type on both sides.
bool pairings_are_identical(const GArray *pairings);
