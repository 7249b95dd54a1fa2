// Questions about the code around one token. They are too slow to ask of every token, and they accept code
// that does not compile.
#pragma once

#include "source/outline.h"

// Whether they have the same text.
bool tokens_are_alike(Token a, Token b);

// Whether the regular expression matches all of the token.
bool token_matches(Token token, const char *pattern);

// The same for any token of the span.
bool span_has(const Outline *outline, TokenSpan span, const char *pattern);

// The index of the innermost bracket that is open at `at`; the outline's length if there is none.
guint enclosing_bracket(const Outline *outline, guint at);

// Up to the nearest semicolon or brace on each side.
TokenSpan statement_around(const Outline *outline, guint at);

// What stands between a pair of parentheses.
typedef struct {
    TokenSpan span;
    int count;          // of the parts between its own commas
    bool has_integer;   // as a whole part
    bool last_compares; // outside any further brackets
} List;

List list_at(const Outline *outline, guint open);

// The token before the name in the typedef that declares it, or a TOKEN_END.
Token typedef_of(const Outline *outline, Token name);
