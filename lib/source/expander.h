// Expands the macros in a stream of tokens by C's rules: arguments, #, ##, variable arguments and rescanning.
// A misuse of a macro gives some result and no error, since the compiler will report it.
#pragma once

#include "base/error.h"
#include "source/macros.h"

// Of macro calls inside one another's arguments.
#define EXPANDER_MAX_DEPTH 1000

// Tokens copied and letters pasted, which bounds both time and memory. A compiler takes minutes over as
// many. Each byte of the source allows a little more, so that a large table may stand in a macro.
#define EXPANDER_MAX_WORK ((size_t)8 << 20)
#define EXPANDER_WORK_PER_BYTE 4

// Gives the next token to expand, and at the end a TOKEN_END every time. It may change the macros, and then
// give a TOKEN_DIRECTIVE, which is passed on unless it stands among a macro's arguments.
typedef void TokenReader(void *context, Token *token);

// Set the first five fields and leave the rest zero.
typedef struct {
    Macros *macros;
    GStringChunk *texts; // for the text of new tokens
    TokenReader *read;
    void *context;
    size_t *work_left; // counted down; several expanders may share it

    GArray *names;          // if not NULL, gets each Token that is tried as a macro's name
    bool leaves_line_macro; // __LINE__ stays a name
    int line;               // of the outermost macro's name, which the tokens of its body take

    GArray *stack;
    Token waiting; // was read to look for a parenthesis
    int depth, counter;
    bool is_too_deep, is_too_large;
} Expander;

// Gives a TOKEN_END and returns false at the end, and once a limit is passed.
bool expander_next(Expander *expander, Token *token);

// For the operand of `defined`.
Token expander_next_unexpanded(Expander *expander);

// Fails if a limit was passed. The message names no place.
bool expander_check(const Expander *expander, Error *error);

void expander_clear(Expander *expander);

// A TokenReader whose context is a Lexer.
void read_from_lexer(void *lexer, Token *token);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Expander, expander_clear)
