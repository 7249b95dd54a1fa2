// Splits OpenCL C into tokens, without preprocessing it. Comments and line splices are skipped.
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef enum { TOKEN_END, TOKEN_NAME, TOKEN_NUMBER, TOKEN_STRING, TOKEN_MARK, TOKEN_DIRECTIVE } TokenKind;

typedef struct {
    TokenKind kind;
    const char *start;
    int length; // a directive runs to the end of its last line, without the newline
    int region; // for the Outline
} Token;

// Start with {.at = text}. Lines end in LF alone.
typedef struct {
    const char *at;
    bool in_line; // a token came earlier on this line, so # starts no directive
} Lexer;

Token lexer_next(Lexer *lexer);

bool token_is(Token token, const char *text);

// const, volatile, global and the like.
bool token_is_qualifier(Token token);

static inline bool token_is_tag_keyword(Token token) {
    return token_is(token, "struct") || token_is(token, "union") || token_is(token, "enum");
}

static inline char *token_text(Token token) {
    return g_strndup(token.start, (size_t)token.length);
}

// A directive's keyword, and the rest of it without comments and splices.
typedef struct {
    char *keyword;
    char *rest;
} Directive;

Directive directive_parse(Token token);
void directive_clear(Directive *directive);

typedef enum { BRANCH_NONE, BRANCH_IF, BRANCH_ELSE, BRANCH_END } Branch;

Branch directive_branch(const Directive *directive);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Directive, directive_clear)
