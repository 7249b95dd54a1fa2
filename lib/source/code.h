// The code that the compiler proper sees: the tokens of the compiled branches, with the source's macros
// expanded. The driver's own macros stay names.
#pragma once

#include "source/macros.h"
#include "source/source.h"

typedef struct {
    // Of Token, each with its line of the joined text. A pragma for the compiler, in either spelling, is one
    // TOKEN_DIRECTIVE whose text can stand as a line.
    GArray *tokens;
    Macros *macros;      // as the last line leaves them
    GStringChunk *texts; // of those that are not in the source's text
} Code;

// `mispredicted` is as for regions_check(), or NULL to go by what the join predicted. The source outlives the
// code. Fails at the limits in expander.h; the code must be cleared even then.
bool code_read(Code *code, const Source *source, const GArray *mispredicted, Error *error);

// Accepts a zeroed one.
void code_clear(Code *code);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Code, code_clear)
