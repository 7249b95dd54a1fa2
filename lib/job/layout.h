// Asks the device's compiler what typedefs and structs are, through a generated kernel: drivers report
// only their names, and padding is the compiler's to decide.
#pragma once

#include "job/outline.h"
#include "job/signature.h"

#include <stdint.h>

#define LAYOUT_KERNEL "runcl_layout"
#define LAYOUT_MAX_NODES 4096 // fields and array elements, all levels counted

typedef struct LayoutQuery LayoutQuery;

// Settles the arguments of built-in type at once. Returns NULL if no other is left.
LayoutQuery *layout_query_new(Signatures *signatures, const Outline *outline);

// The whole source, with a kernel that fills layout_answer_count() zeroed ulongs.
const char *layout_query_text(const LayoutQuery *query);
size_t layout_answer_count(const LayoutQuery *query);

// Settles the remaining arguments from what the kernel wrote.
void layout_apply(const LayoutQuery *query, const uint64_t *answers, Signatures *signatures);

// Accepts NULL.
void layout_query_free(LayoutQuery *query);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(LayoutQuery, layout_query_free)
