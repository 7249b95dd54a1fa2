// Rewrites GLSL as browsers take it into GLSL as glslang takes it, with the same meaning.
#pragma once

#include "shader/declarations.h"

// Goes in front of a name of the user's that later versions of GLSL have taken.
#define RENAMED_PREFIX "runcl_name_"

// The user's own name for something that glslang has compiled.
const char *name_as_typed(const char *compiled_name);

// One TRACE().
typedef struct {
    char *expression;
    int line; // of the joined text
} TraceSite;

typedef struct {
    GString *text;
    GArray *lines;  // of int: for each line of the text, that of the joined text, or 0
    GArray *traces; // of TraceSite
} Rewritten;

Rewritten rewritten_new(void);
void rewritten_clear(Rewritten *rewritten);

// Adds whole lines that are runcl's own.
void rewritten_add(Rewritten *rewritten, const char *lines);

// Adds the code. Its traces are numbered from `first_trace`.
void dialect_rewrite(const GArray *tokens, const GArray *declared, guint first_trace, Rewritten *into);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Rewritten, rewritten_clear)
