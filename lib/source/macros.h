// The table of macros: what each name stands for at one point of the source, and how it was defined before.
#pragma once

#include "source/lexer.h"

// One #define or #undef. It lasts as long as its table, even if the name is defined again.
typedef struct Macro {
    Token name;
    const char *definition;      // what followed "#define"; NULL after #undef
    const struct Macro *earlier; // the change of this name before this one, compiled or not; or NULL
    guint region;                // of the source, for the caller to set
    bool follows_undef;          // this change or an earlier one is an #undef
    bool is_unsure;              // on another device it may be defined otherwise, or not at all
    bool is_expanding;           // so it is not expanded again

    // Set by macro_parse():
    GArray *body;        // of Token
    GArray *uses;        // of int, for each token of the body: the parameter that it names, or -1
    int parameter_count; // -1 if it takes no parentheses
    bool is_variadic;    // the last parameter takes all remaining arguments
    bool pastes;
} Macro;

typedef struct Macros Macros;

// The tokens of all macros point into `texts`, which outlives the table.
Macros *macros_new(GStringChunk *texts);

// Accepts NULL.
void macros_free(Macros *macros);

// Takes what follows "#define", and copies it. Returns NULL if that starts with no name.
Macro *macros_define(Macros *macros, const char *definition);

// The same for "NAME", "NAME=VALUE" or "NAME(x)=VALUE", as -D takes them.
Macro *macros_define_option(Macros *macros, const char *option);

// Acts on #define, #undef, #pragma push_macro and #pragma pop_macro. Returns the entry that it has changed,
// or NULL for any other directive.
Macro *macros_follow(Macros *macros, const Directive *directive);

// Keeps a #define or #undef that is not expected to be compiled: the name stands for what it did. Returns
// NULL for any other directive.
Macro *macros_remember(Macros *macros, const Directive *directive);

// What the name stands for. An entry is made, as not defined, if there is none.
Macro *macros_entry(Macros *macros, Token name);

// The same, but NULL if the name has no entry.
Macro *macros_find(const Macros *macros, Token name);

// The name's last change, compiled or not; NULL if it has had none.
const Macro *macros_last_change(const Macros *macros, Token name);

static inline bool macro_is_defined(const Macro *macro) {
    return macro && macro->definition;
}

// Reads a defined macro's parameters and body, unless that is done. Most macros are never used.
void macro_parse(Macro *macro);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Macros, macros_free)
