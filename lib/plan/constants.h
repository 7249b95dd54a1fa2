// Works out the integer expressions in a kernel's code whose value is plain to see: those of numbers, of the
// names in enums, of constants, and of variables that are assigned only once.
#pragma once

#include "source/outline.h"

#include <stdint.h>

// Set the outline, and leave the rest zero. The code is searched only when a name is asked for.
typedef struct {
    const Outline *outline;
    GHashTable *outside;     // what is known of the names outside all functions
    GHashTable *by_function; // and of those in each function
} Constants;

// The argument at `position`, from 0, of the call whose function is named at `call`. It is empty if there is
// none, or if it lies too far on.
TokenSpan call_argument(const Outline *outline, guint call, int position);

// Of an expression in this function.
bool constants_value(Constants *constants, const Function *function, TokenSpan expression, int64_t *value);

// If the expression is one of the function's parameters, which it never changes: its position. Else -1.
int constants_parameter(Constants *constants, const Function *function, TokenSpan expression);

void constants_clear(Constants *constants);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Constants, constants_clear)
