// Works out an integer expression as #if does: in 64 bits, with C's operators and its rules for signs.
#pragma once

#include "source/lexer.h"

#include <stdint.h>

#define EXPRESSION_MAX_DEPTH 1000 // of parentheses and operators inside one another

// Gives the value of a name, or returns false.
typedef bool NameReader(void *context, Token name, int64_t *value);

// A cast to an integer type is passed over. Returns false unless all of the tokens make one such expression.
// `read_name` may be NULL.
bool expression_value(const Token *tokens, guint count, NameReader *read_name, void *context, int64_t *value);
