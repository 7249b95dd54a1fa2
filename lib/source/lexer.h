// Splits OpenCL C into tokens, without preprocessing it. Comments and line splices are skipped.
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <string.h>

typedef enum { TOKEN_END, TOKEN_NAME, TOKEN_NUMBER, TOKEN_STRING, TOKEN_MARK, TOKEN_DIRECTIVE } TokenKind;

typedef struct {
    TokenKind kind;
    int length; // a directive runs to the end of its last line, without the newline
    const char *start;
    bool follows_space;

    // For the expansion of macros:
    bool is_final;     // it named a macro inside that macro's own expansion, and so is never expanded
    int line;          // in the joined text, or 0
    const char *alias; // if a macro stands for this token alone, a text that starts with that macro's name
} Token;

// Start with {.at = text}. Lines end in LF alone.
typedef struct {
    const char *at;
    bool in_line; // a token came earlier on this line, so # starts no directive
} Lexer;

// Each mark is one letter, and a number ends at its point. Checkpoints hold a hash of these tokens, so they
// must never change.
Token lexer_next(Lexer *lexer);

// Passes over all other tokens, several times faster than lexer_next().
Token lexer_next_directive(Lexer *lexer);

// A token as the compiler cuts it: "<<=" and "1.5e-3f" are one each.
Token lexer_next_whole(Lexer *lexer);

// The first whole token of a text that holds no directive.
Token token_first(const char *text);

// A copy, for g_free(), without the blanks that compilers allow between a backslash and the end of its line.
char *text_with_plain_splices(const char *text);

// Code that is pasted from a web page has no-break spaces, which PoCL refuses. Outside strings, each becomes
// two blanks, so that the compiler's columns stay true.
void text_blank_no_break_spaces(char *text);

// Inline, so that a literal's length is known when this is compiled.
static inline bool token_is(Token token, const char *text) {
    return token.length > 0 && strlen(text) == (size_t)token.length &&
           memcmp(token.start, text, strlen(text)) == 0;
}

static inline bool token_has_prefix(Token token, const char *prefix) {
    return token.kind == TOKEN_NAME && (size_t)token.length >= strlen(prefix) &&
           memcmp(token.start, prefix, strlen(prefix)) == 0;
}

// Whether it is a mark that starts with one of these letters.
static inline bool token_is_mark(Token token, const char *letters) {
    return token.kind == TOKEN_MARK && strchr(letters, *token.start);
}

// int, size_t and the like: the types that can hold a work-item's id.
bool token_is_wide_integer(Token token);

static inline bool token_is_attribute(Token token) {
    return token_is(token, "__attribute__") || token_is(token, "__attribute");
}

// const, volatile, global and the like.
bool token_is_qualifier(Token token);

static inline bool token_is_tag_keyword(Token token) {
    return token_is(token, "struct") || token_is(token, "union") || token_is(token, "enum");
}

static inline char *token_text(Token token) {
    return g_strndup(token.start, (size_t)token.length);
}

// A table whose keys are pointers to Token, compared by their text. The second kind frees its keys.
GHashTable *token_table_new(GDestroyNotify free_value);
GHashTable *token_table_new_owning(GDestroyNotify free_value);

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
