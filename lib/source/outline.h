// The joined source as tokens, with its functions and macros found by name.
#pragma once

#include "source/lexer.h"

typedef struct {
    guint first, end;
    bool is_macro, takes_arguments;
} TokenSpan;

typedef struct {
    const char *text;
    GArray *tokens;          // of Token: the code, then each macro's body; a TOKEN_END follows each
    GHashTable *definitions; // name -> GArray of TokenSpan, one for each definition
    // Each branch of a conditional is a region, and a token knows its innermost one. This holds the offset in
    // the text at which each starts. Region 0 is the whole.
    GArray *region_starts;
    GPtrArray *macro_texts;
} Outline;

// The text outlives the outline.
Outline *outline_new(const char *text);

// Accepts NULL.
void outline_free(Outline *outline);

// A TOKEN_END if there is no such token.
Token outline_token(const Outline *outline, guint index);

// The index after the bracket that closes the one at `index`.
guint outline_skip_brackets(const Outline *outline, guint index);

bool outline_is_macro(const Outline *outline, Token name);

// Whether this is a macro for nothing, an attribute or a qualifier, and so names neither a type nor a field.
bool outline_is_decoration(const Outline *outline, Token name);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Outline, outline_free)
