// The code that is compiled, as tokens with their macros expanded, cut into its functions and declarations.
#pragma once

#include "source/code.h"

typedef struct {
    guint first, end;
} TokenSpan;

typedef struct {
    Token name;
    guint first, body, end; // `body` is its opening brace
} Function;

// A pragma for the compiler.
typedef struct {
    Token text;
    guint before; // the index of the token that follows it
} OutlinePragma;

typedef struct {
    Code code;             // without the pragmas
    GArray *pragmas;       // of OutlinePragma
    GHashTable *functions; // Token -> GArray of Function, one for each overload
    GArray *declarations;  // of TokenSpan: all that stands outside the functions, up to each semicolon
} Outline;

// See code_read().
Outline *outline_new(const Source *source, const GArray *mispredicted, Error *error);

// Accepts NULL.
void outline_free(Outline *outline);

static inline guint outline_length(const Outline *outline) {
    return outline->code.tokens->len;
}

// A TOKEN_END if there is no such token.
static inline Token outline_token(const Outline *outline, guint index) {
    return index < outline_length(outline) ? g_array_index(outline->code.tokens, Token, index) : (Token){0};
}

// The token itself, as a key that lasts as long as the outline.
static inline Token *outline_key(const Outline *outline, guint index) {
    return &g_array_index(outline->code.tokens, Token, index);
}

// An array of Function, or NULL if none has this name.
const GArray *outline_functions(const Outline *outline, Token name);

// The index after the bracket that closes the one at `index`; for any other token, the next index.
guint outline_skip_brackets(const Outline *outline, guint index);

// Whether the name at `index` is assigned, stepped, or has its address taken.
bool outline_may_change(const Outline *outline, guint index);

// Whether any name starts with this.
bool outline_has_name(const Outline *outline, const char *prefix);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Outline, outline_free)
