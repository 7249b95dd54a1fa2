// Finds what GLSL code declares, from its tokens alone: two names in a row are a type and what it declares.
#pragma once

#include "source/lexer.h"

typedef enum { SCOPE_GLOBAL, SCOPE_PARAMETER, SCOPE_MEMBER, SCOPE_LOCAL } Scope;

// The numbers are indices of tokens.
typedef struct {
    Scope scope;
    guint type; // the type's name
    guint name;
    guint after_name; // and after any brackets
    guint end;        // after any initial value
    bool is_function;
} Declared;

// A GArray of Declared, in the order of their types.
GArray *declarations_find(const GArray *tokens);

// TOKEN_END outside the array.
static inline Token token_at(const GArray *tokens, guint index) {
    return index < tokens->len ? g_array_index(tokens, Token, index)
                               : (Token){.kind = TOKEN_END, .start = ""};
}

// What follows the bracket that closes the one at `index`.
guint after_brackets(const GArray *tokens, guint index);
