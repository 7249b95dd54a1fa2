#include "source/lexer.h"

#include <string.h>

static bool is_name_letter(char letter) {
    return g_ascii_isalnum(letter) || letter == '_';
}

static bool is_splice(const char *at) {
    return at[0] == '\\' && at[1] == '\n';
}

// Returns `at` if no comment starts there. A no-break space, as pasted from a web page, counts as one: to
// compilers both are a space.
static const char *skip_comment(const char *at) {
    if (at[0] == '\xc2' && at[1] == '\xa0') return at + 2;
    if (at[0] != '/' || (at[1] != '*' && at[1] != '/')) return at;
    bool block = at[1] == '*';
    for (at += 2; *at; at += is_splice(at) ? 2 : 1) {
        if (block && at[0] == '*' && at[1] == '/') return at + 2;
        if (!block && *at == '\n') break;
    }
    return at;
}

// A quote that its line does not close is only a mark, as in "#error don't".
static const char *skip_string(const char *at) {
    const ptrdiff_t longest_character = 16;
    if (*at != '"' && *at != '\'') return at;
    for (const char *end = at + 1; *end && *end != '\n'; end += end[0] == '\\' && end[1] ? 2 : 1) {
        if (*end == *at) return end + 1;
        if (*at == '\'' && end - at > longest_character) break;
    }
    return at;
}

// Returns the end of the directive, and adds its text to `clean` if that is not NULL.
static const char *scan_directive(const char *at, GString *clean) {
    while (*at && *at != '\n') {
        const char *after_comment = skip_comment(at);
        if (after_comment != at) {
            if (clean) g_string_append_c(clean, ' ');
            at = after_comment;
        } else if (is_splice(at)) {
            at += 2;
        } else {
            const char *end = MAX(skip_string(at), at + 1 + (at[0] == '\\' && at[1] == '"'));
            if (clean) g_string_append_len(clean, at, end - at);
            at = end;
        }
    }
    return at;
}

static void skip_space(Lexer *lexer) {
    for (;;) {
        const char *at = skip_comment(lexer->at);
        if (is_splice(at)) {
            at += 2;
        } else if (g_ascii_isspace(*at)) {
            if (*at++ == '\n') lexer->in_line = false;
        }
        if (at == lexer->at) return;
        lexer->at = at;
    }
}

Token lexer_next(Lexer *lexer) {
    skip_space(lexer);
    Token token = {.start = lexer->at};
    const char *end = skip_string(token.start);
    if (end != token.start) {
        token.kind = TOKEN_STRING;
    } else if (*end == '#' && !lexer->in_line) {
        token.kind = TOKEN_DIRECTIVE;
        end = scan_directive(end, NULL);
    } else if (is_name_letter(*end)) {
        token.kind = g_ascii_isdigit(*end) ? TOKEN_NUMBER : TOKEN_NAME;
        while (is_name_letter(*end)) end++;
    } else if (*end) {
        token.kind = TOKEN_MARK;
        end += end[0] == '\\' && end[1] == '"' ? 2 : 1;
    }
    token.length = (int)(end - token.start);
    lexer->at = end;
    lexer->in_line = true;
    return token;
}

bool token_is(Token token, const char *text) {
    return token.length > 0 && *token.start == *text && strlen(text) == (size_t)token.length &&
           memcmp(token.start, text, (size_t)token.length) == 0;
}

bool token_is_qualifier(Token token) {
    const char *const qualifiers[] = {"const", "volatile", "restrict", "global",    "__global",
                                      "local", "__local",  "constant", "__constant"};
    for (size_t i = 0; i < G_N_ELEMENTS(qualifiers); i++)
        if (token_is(token, qualifiers[i])) return true;
    return false;
}

Directive directive_parse(Token token) {
    g_autoptr(GString) clean = g_string_new(NULL);
    scan_directive(token.start + 1, clean);
    const char *keyword = g_strchug(clean->str);
    size_t length = strspn(keyword, G_CSET_a_2_z);
    return (Directive){g_strndup(keyword, length), g_strstrip(g_strdup(keyword + length))};
}

void directive_clear(Directive *directive) {
    g_clear_pointer(&directive->keyword, g_free);
    g_clear_pointer(&directive->rest, g_free);
}

Branch directive_branch(const Directive *directive) {
    if (g_str_has_prefix(directive->keyword, "if")) return BRANCH_IF;
    if (g_str_has_prefix(directive->keyword, "el")) return BRANCH_ELSE;
    return g_str_equal(directive->keyword, "endif") ? BRANCH_END : BRANCH_NONE;
}
