// A program's kernels, their arguments and the layout of their types, as the device's compiler sees them.
// Nothing here holds a pointer, so the cache stores it as it is.
#pragma once

#include "base/scalar.h"

#include <glib.h>
#include <stdint.h>

#define NAME_BYTES 128
#define SIGNATURES_VERSION 5 // part of the cache's key: raise it with any change to the types below

typedef enum { TYPE_UNKNOWN, TYPE_NUMBER, TYPE_ARRAY, TYPE_STRUCT, TYPE_ENUMERATOR } TypeKind;

// A tree, stored in order: an array is followed by its element, a struct by its fields, and a number
// that is an enum by its names.
typedef struct {
    char field[NAME_BYTES]; // its name in the struct around it
    size_t offset;          // within that struct
    size_t bytes;
    int64_t value; // of an enumerator
    TypeKind kind;
    Scalar scalar; // of a number
    int lanes;     // of a number; 1 for a scalar
    int nodes;     // in this tree, itself included
    // A field that shares its memory with a union's first member. Values that are given in order pass over
    // it, as C's initialisers do.
    bool is_alternative;
} Type;

#define FOR_EACH_FIELD(member, type)                                                                         \
    for (const Type *(member) = (type) + 1; (member) < (type) + (type)->nodes; (member) += (member)->nodes)

typedef enum {
    ARGUMENT_VALUE,
    ARGUMENT_GLOBAL,
    ARGUMENT_CONSTANT,
    ARGUMENT_LOCAL,
    ARGUMENT_IMAGE_2D,
    ARGUMENT_IMAGE_3D,
    ARGUMENT_SAMPLER,
    ARGUMENT_UNSUPPORTED,
} ArgumentKind;

typedef struct {
    char name[NAME_BYTES];
    char type_name[NAME_BYTES]; // "float4*"
    ArgumentKind kind;
    bool readable, writable;
    int type; // the index in Signatures.types of the value or of what is pointed to
} Argument;

typedef struct {
    char name[NAME_BYTES];
    char symbol[NAME_BYTES]; // what the driver calls it
    int first_argument, argument_count;
    bool has_lanes; // the program holds a twin of it: see base/tiles.h
} Signature;

typedef struct {
    GArray *kernels;      // of Signature, by name
    GArray *arguments;    // of Argument
    GArray *types;        // of Type; the first is TYPE_UNKNOWN
    GArray *mispredicted; // of guint, the branches of an #if that went the other way: see source/regions.h
} Signatures;

Signatures signatures_new(void);

// Accepts a zeroed one.
void signatures_clear(Signatures *signatures);

// NULL if there is none.
const Signature *signatures_find(const Signatures *signatures, const char *name);

static inline const Argument *signature_argument(const Signatures *signatures, const Signature *kernel,
                                                 int index) {
    return &g_array_index(signatures->arguments, Argument, kernel->first_argument + index);
}

static inline const Type *argument_type(const Signatures *signatures, const Argument *argument) {
    return &g_array_index(signatures->types, Type, argument->type);
}

static inline bool argument_is_image(const Argument *argument) {
    return argument->kind == ARGUMENT_IMAGE_2D || argument->kind == ARGUMENT_IMAGE_3D;
}

static inline bool argument_is_memory(const Argument *argument) {
    return argument->kind == ARGUMENT_GLOBAL || argument->kind == ARGUMENT_CONSTANT ||
           argument_is_image(argument);
}

// The type as it would be declared: "global const float4*".
char *argument_declaration(const Argument *argument);

Type type_number(Scalar scalar, int lanes);

// Reads "float", "uchar4" and the like.
bool type_from_name(const char *name, Type *type);

// "float3", for a number. The text is interned.
const char *type_name(const Type *type);

// The type as a vector, if it is one or is made of nothing but one kind of scalar, as in struct {float x, y,
// z;}.
bool type_as_number(const Type *type, Type *number);
