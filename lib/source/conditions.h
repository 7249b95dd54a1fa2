// Follows #if as far as -D and #define settle it, so that a pragma in a branch that is not compiled is not
// applied. Preprocessing proper is left to the driver.
#pragma once

#include "source/lexer.h"

// In this order "and" is the least of two, and "or" the greatest.
typedef enum { TRUTH_NO, TRUTH_UNSURE, TRUTH_YES } Truth;

typedef struct {
    GArray *levels;     // one for each open #if
    GHashTable *macros; // name -> value, or NULL if it is unsure
} Conditions;

Conditions conditions_new(void);
void conditions_clear(Conditions *conditions);

// Takes note of "NAME", "NAME VALUE" or "NAME=VALUE".
void conditions_define(Conditions *conditions, const char *definition);

// Takes any directive. An include guard counts as open.
void conditions_follow(Conditions *conditions, const Directive *directive, bool is_guard);

// Whether the present line is compiled.
Truth conditions_truth(const Conditions *conditions);
