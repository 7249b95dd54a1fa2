// The start of a .npy file, versions 1 to 3: a magic string, and a Python dictionary as text.
#pragma once

#include "codec/cursor.h"
#include "codec/field.h"

#define NPY_MAGIC "\x93NUMPY"

typedef struct {
    Field *item; // one number, or one record
    Shape shape; // whose bytes fit a size_t
    bool is_fortran;
    bool has_booleans, has_big_endian;
} NpyHeader;

// Leaves the cursor at the items. The caller frees header->item, also after a failure.
bool npy_header_read(Cursor *cursor, NpyHeader *header, Error *error);

// For an array of this shape whose items are those of the field. The field's own shape does not count.
GString *npy_header_new(const Field *item, const Shape *shape);
