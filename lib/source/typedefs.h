// The names in the source's typedefs and structs. Sizes and offsets are left to the device's compiler.
#pragma once

#include "source/outline.h"

#define TYPEDEFS_MAX_DEPTH 32

// A typedef, a struct's tag, a field, or one of an enum's names.
typedef struct {
    char *name;
    char *alias;       // the macro that the name was written as, or NULL
    char *base;        // the name of its type, "struct Tag" for a tag; may be NULL
    GPtrArray *fields; // of Declaration, if its struct or enum is defined in place
    int array_dimensions;
    bool is_pointer, is_enumerator;
    bool is_alternative; // a field that belongs to a union, and not to its first member
} Declaration;

// Maps "Name" and "struct Tag" to their Declaration.
GHashTable *typedefs_find(const Outline *outline);
