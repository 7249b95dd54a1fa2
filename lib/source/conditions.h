// Follows #if and #define through the joined text, and predicts which branches the compiler will take.
#pragma once

#include "source/macros.h"
#include "source/preamble.h"
#include "source/source.h"

#define CONDITIONS_MAX_DEPTH 1000 // C asks for 63

// In this order "and" is the least of two, and "or" the greatest. Unsure is what differs between devices.
typedef enum { TRUTH_NO, TRUTH_UNSURE, TRUTH_YES } Truth;

typedef struct {
    Macros *macros;
    size_t work_left; // for all expansions during the join
    GStringChunk *texts;
    GArray *regions;    // the source's, to which each branch is added
    GArray *depths;     // of guint, for each region: the index of its level
    GArray *levels;     // the whole text, then one for each open #if
    GHashTable *tested; // a macro's name -> the first region of the outermost #if that has tested it
    bool is_glsl;
    bool is_strict; // no compiler will see the conditionals, so their faults are errors here
} Conditions;

// Starts with the driver's macros and the preamble's.
void conditions_init(Conditions *conditions, Source *source, const Preamble *preamble);
void conditions_clear(Conditions *conditions);

// Takes #if, #else, #endif and their like. The test of an include guard is never unsure, whatever its name.
// Fails at the limit above and at those in expander.h, with a message that names no place.
bool conditions_branch(Conditions *conditions, const Directive *directive, bool is_guard, Error *error);

// Opens an #if that is known to hold, and so needs no region of its own.
void conditions_open_certain(Conditions *conditions);

// Takes any other directive.
void conditions_follow(Conditions *conditions, const Directive *directive);

// The region of the present line.
guint conditions_region(const Conditions *conditions);

// The same, but as if there were no include guards.
guint conditions_unguarded_region(const Conditions *conditions);

// Whether the present line lies in that region, or in one inside it.
bool conditions_are_within(const Conditions *conditions, guint region);

// How many #if are open.
guint conditions_depth(const Conditions *conditions);

// Whether the present line is under "#if 0", which no driver can take otherwise.
bool conditions_comment_out(const Conditions *conditions);

// Whether the present line is compiled.
Truth conditions_truth(const Conditions *conditions);

// Whether the present line is expected to be compiled, and without this macro.
bool conditions_lack(const Conditions *conditions, Token name);

// For a pragma that defines this macro: returns whether an #if around it tests the macro, as in
// `#ifndef N`. The compiler, which sees the definition first, will then take another branch of that #if, and
// this is made no reason to refuse the pragmas in it.
bool conditions_allow_default(Conditions *conditions, Token name);
