// Asks the device's compiler what typedefs and structs are, through a generated kernel: drivers report
// only their names, and padding is the compiler's to decide.
#pragma once

#include "plan/signature.h"
#include "source/outline.h"

#include <stdint.h>

#define TYPE_QUERY_KERNEL "runcl_layout"
#define TYPE_QUERY_MAX_NODES 4096 // fields and array elements, all levels counted

typedef struct TypeQuery TypeQuery;

// Settles the arguments of built-in type at once. Returns NULL if no other is left.
TypeQuery *type_query_new(Signatures *signatures, const Outline *outline);

// A program, for g_free(), whose kernel fills type_query_answer_count() ulongs. It holds only the
// declarations that the types need, so it stays the same while other code is edited.
char *type_query_program(const TypeQuery *query);

// The same kernel after the user's whole program, for when the other does not compile.
char *type_query_program_after(const TypeQuery *query, const char *whole);

size_t type_query_answer_count(const TypeQuery *query);

// Settles the remaining arguments from what the kernel wrote.
void type_query_apply(const TypeQuery *query, const uint64_t *answers, Signatures *signatures);

// Accepts NULL.
void type_query_free(TypeQuery *query);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TypeQuery, type_query_free)
