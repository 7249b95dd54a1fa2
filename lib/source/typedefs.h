// The names in the source's typedefs and structs. Sizes and offsets are left to the device's compiler.
#pragma once

#include "source/outline.h"

#define TYPEDEFS_MAX_DEPTH 32

// A typedef, a struct's tag, a field, or one of an enum's names.
typedef struct {
    char *name;
    char *base;        // the name of its type, "struct Tag" for a tag; may be NULL
    GPtrArray *fields; // of Declaration, if its struct or enum is defined in place
    int array_dimensions;
    bool is_pointer, is_enumerator;
    int region;
} Declaration;

// A macro that stands for one name counts as a typedef.
// Maps "Name" and "struct Tag" to a GPtrArray of Declaration: there may be one in each branch of an #if.
GHashTable *typedefs_find(const Outline *outline);
