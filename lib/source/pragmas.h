// Collects `#pragma runcl` during the join, and the macros and compiler options that those pragmas give.
#pragma once

#include "options/job.h"
#include "source/conditions.h"

typedef struct {
    Source *source;
    Conditions *conditions;
    bool is_first_pass;      // so the defines are not in force yet, and each is tried from its own line on
    GHashTable *given_names; // of the macros that pragmas cannot change
    GHashTable *taken; // the places of the pragmas so far: each counts once, however often it is included
    Job *job;          // has only the pragmas that speak to the compiler
    // Of the job's defines, those that hold from the top of the source. The others are defaults, which an
    // #if around them tests.
    GPtrArray *early_defines;
} PragmaReader;

// `given` is the command line's, and outlives the reader.
void pragma_reader_init(PragmaReader *reader, Source *source, Conditions *conditions, const Preamble *given,
                        bool is_first_pass);
void pragma_reader_clear(PragmaReader *reader);

// `text` follows "#pragma". Whether it is one of ours, which the driver does not get.
bool pragma_is_ours(const char *text);

// Takes one of ours, compiled or not. Its mistakes are left for whoever applies it.
void pragma_reader_take(PragmaReader *reader, const char *text, Place place);

// Takes any other pragma, and warns if it was likely meant as ours: compilers pass over it without a word.
void pragma_reader_check_spelling(PragmaReader *reader, const char *text, Place place);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PragmaReader, pragma_reader_clear)
