// How numbers and records lie in memory, be it in a .npy file or in a buffer on the device.
#pragma once

#include "base/error.h"
#include "base/scalar.h"

#define ARRAY_MAX_RANK 8

// The last index runs fastest. With no axes there is one item.
typedef struct {
    int rank;
    size_t axes[ARRAY_MAX_RANK];
} Shape;

size_t shape_count(const Shape *shape);

// Adds an inner axis. If there is no room for it, the two outermost become one.
void shape_append(Shape *shape, size_t length);

// Whether one is the other with some of its axes joined, as (12, 3) is of (3, 4, 3). A transposed one is not.
bool shapes_agree(const Shape *a, const Shape *b);

// As Python writes it, "(4,)" or "(4, 3)", for g_free().
char *shape_text(const Shape *shape);

// The index along each axis of an item, given its place in the order of memory.
Shape shape_index(const Shape *shape, size_t item);

// One item, or an array of them. An item is a number or a record.
typedef struct {
    char *name;    // in the record around it, or NULL
    size_t offset; // in that record
    Shape shape;
    size_t item_bytes;
    GPtrArray *members; // of Field, for records; NULL for numbers

    // Only for numbers:
    Scalar type;
    bool is_big_endian;
    bool has_spare_lane; // as in a float3, the last axis is 3 but takes the room of 4
} Field;

Field *field_new_number(Scalar type);
Field *field_new_record(size_t bytes);

// Accepts NULL.
void field_free(Field *field);

// NULL if the record has no such member.
const Field *field_member(const Field *record, const char *name);

// From the field's own start.
static inline size_t field_item_offset(const Field *field, size_t item) {
    return (field->has_spare_lane ? item + item / 3 : item) * field->item_bytes;
}

static inline size_t field_bytes(const Field *field) {
    return field_item_offset(field, shape_count(&field->shape));
}

// Returns which item holds the byte at `offset`. For a record, appends that number's name, as in
// "lights[1].centre[2]".
size_t field_locate(const Field *field, size_t offset, GString *path);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Field, field_free)
