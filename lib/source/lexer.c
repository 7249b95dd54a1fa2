#include "source/lexer.h"

static bool is_name_letter(char letter) {
    return g_ascii_isalnum(letter) || letter == '_';
}

static bool is_splice(const char *at) {
    return at[0] == '\\' && at[1] == '\n';
}

static const char *end_of_line_comment(const char *at) {
    const char *end = strchrnul(at, '\n');
    while (*end && end[-1] == '\\') end = strchrnul(end + 1, '\n');
    return end;
}

static const char *end_of_block_comment(const char *at) {
    const char *end = strstr(at + 2, "*/");
    return end ? end + 2 : at + strlen(at);
}

static bool is_no_break_space(const char *at) {
    return at[0] == '\xc2' && at[1] == '\xa0';
}

// Returns `at` if no comment starts there. A no-break space counts as one, since both stand for a space.
static inline const char *skip_comment(const char *at) {
    if (is_no_break_space(at)) return at + 2;
    if (at[0] == '/' && at[1] == '/') return end_of_line_comment(at);
    if (at[0] == '/' && at[1] == '*') return end_of_block_comment(at);
    return at;
}

// A quote that its line does not close is only a mark, as in "#error don't".
static inline const char *skip_string(const char *at) {
    const ptrdiff_t longest_character = 16;
    if (*at != '"' && *at != '\'') return at;
    for (const char *end = at + 1; *end && *end != '\n'; end += end[0] == '\\' && end[1] ? 2 : 1) {
        if (*end == *at) return end + 1;
        if (*at == '\'' && end - at > longest_character) break;
    }
    return at;
}

// The length of the text that holds no line break, splice, comment or quote.
static size_t plain_length(const char *at) {
    return strcspn(at, "\n\\/\xc2\"'");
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
            end += plain_length(end);
            if (clean) g_string_append_len(clean, at, end - at);
            at = end;
        }
    }
    return at;
}

static inline void skip_space(Lexer *lexer) {
    for (;;) {
        while (*lexer->at == ' ') lexer->at++;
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
    const char *previous_end = lexer->at;
    skip_space(lexer);
    Token token = {.start = lexer->at, .follows_space = lexer->at != previous_end};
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

Token lexer_next_directive(Lexer *lexer) {
    for (;;) {
        Token token = lexer_next(lexer);
        if (token.kind == TOKEN_DIRECTIVE || token.kind == TOKEN_END) return token;
        lexer->at += plain_length(lexer->at);
    }
}

// Clang also takes dollar signs and UTF-8 in names.
static inline const char *end_of_name(const char *at) {
    while (is_name_letter(*at) || *at == '$' || ((*at & 0x80) && skip_comment(at) == at)) at++;
    return at;
}

static const char *end_of_number(const char *at) {
    for (at++;; at++) {
        bool is_exponents_sign = (*at == '+' || *at == '-') && strchr("eEpP", at[-1]);
        if (!is_name_letter(*at) && *at != '.' && !is_exponents_sign) return at;
    }
}

static const char *end_of_mark(const char *at) {
    bool is_doubled = at[1] == at[0];
    switch (at[0]) {
    case '.': return is_doubled && at[2] == '.' ? at + 3 : at + 1;
    case '#': return at + 1 + is_doubled;
    case '<':
    case '>': return at + 1 + is_doubled + (at[1 + is_doubled] == '=');
    case '-': return at + 1 + (is_doubled || at[1] == '=' || at[1] == '>');
    case '+':
    case '&':
    case '|': return at + 1 + (is_doubled || at[1] == '=');
    case '*':
    case '/':
    case '%':
    case '^':
    case '=':
    case '!': return at + 1 + (at[1] == '=');
    case '\\': return at + 1 + (at[1] == '"');
    default: return at + 1;
    }
}

Token lexer_next_whole(Lexer *lexer) {
    const char *previous_end = lexer->at;
    skip_space(lexer);
    const char *start = lexer->at;
    const char *end = skip_string(start);
    TokenKind kind = TOKEN_END;
    if (end != start) {
        kind = TOKEN_STRING;
    } else if (*start == '#' && !lexer->in_line) {
        kind = TOKEN_DIRECTIVE;
        end = scan_directive(start, NULL);
    } else if (g_ascii_isdigit(*start) || (*start == '.' && g_ascii_isdigit(start[1]))) {
        kind = TOKEN_NUMBER;
        end = end_of_number(start);
    } else if (*start) {
        end = end_of_name(start);
        kind = end != start ? TOKEN_NAME : TOKEN_MARK;
        if (kind == TOKEN_MARK) end = end_of_mark(start);
    }
    lexer->at = end;
    lexer->in_line = true;
    return (Token){kind, (int)(end - start), start, .follows_space = start != previous_end};
}

Token token_first(const char *text) {
    return lexer_next_whole(&(Lexer){.at = text, .in_line = true});
}

char *text_with_plain_splices(const char *text) {
    GString *copy = g_string_sized_new(strlen(text));
    for (const char *backslash = strchr(text, '\\'); backslash; backslash = strchr(text, '\\')) {
        g_string_append_len(copy, text, backslash + 1 - text);
        text = backslash + 1;
        size_t blanks = strspn(text, " \t");
        if (text[blanks] == '\n') text += blanks;
    }
    return g_string_free(g_string_append(copy, text), false);
}

void text_blank_no_break_spaces(char *text) {
    if (!strstr(text, "\xc2\xa0")) return;
    for (char *at = text; *at;) {
        if (is_no_break_space(at)) memset(at, ' ', 2);
        ptrdiff_t skipped = MAX(skip_comment(at), skip_string(at)) - at;
        at += MAX(skipped, 1);
    }
}

static guint hash_token(const void *key) {
    const Token *token = key;
    guint hash = 5381; // Bernstein's, as in g_str_hash()
    for (int i = 0; i < token->length; i++) hash = hash * 33 + (guchar)token->start[i];
    return hash;
}

static gboolean are_equal_tokens(const void *first, const void *second) {
    const Token *a = first;
    const Token *b = second;
    return a->length == b->length && (a->length == 0 || memcmp(a->start, b->start, (size_t)a->length) == 0);
}

GHashTable *token_table_new(GDestroyNotify free_value) {
    return g_hash_table_new_full(hash_token, are_equal_tokens, NULL, free_value);
}

GHashTable *token_table_new_owning(GDestroyNotify free_value) {
    return g_hash_table_new_full(hash_token, are_equal_tokens, g_free, free_value);
}

bool token_is_wide_integer(Token token) {
    return token_is(token, "int") || token_is(token, "uint") || token_is(token, "unsigned") ||
           token_is(token, "size_t") || token_is(token, "long") || token_is(token, "ulong");
}

bool token_is_qualifier(Token token) {
    const char *const qualifiers[] = {"const", "volatile", "restrict", "global",    "__global",
                                      "local", "__local",  "constant", "__constant"};
    for (size_t i = 0; i < G_N_ELEMENTS(qualifiers); i++)
        if (token_is(token, qualifiers[i])) return true;
    return false;
}

Directive directive_parse(Token token) {
    GString *clean = g_string_sized_new((size_t)token.length);
    scan_directive(token.start + 1, clean);
    char *text = g_strchug(g_string_free(clean, false));
    size_t length = 0;
    while (g_ascii_islower(text[length])) length++;
    char *keyword = g_strndup(text, length);
    memset(text, ' ', length);
    return (Directive){keyword, g_strstrip(text)};
}

void directive_clear(Directive *directive) {
    g_clear_pointer(&directive->keyword, g_free);
    g_clear_pointer(&directive->rest, g_free);
}

Branch directive_branch(const Directive *directive) {
    const char *const openers[] = {"if", "ifdef", "ifndef", NULL};
    const char *const alternatives[] = {"else", "elif", "elifdef", "elifndef", NULL};
    if (g_strv_contains(openers, directive->keyword)) return BRANCH_IF;
    if (g_strv_contains(alternatives, directive->keyword)) return BRANCH_ELSE;
    return g_str_equal(directive->keyword, "endif") ? BRANCH_END : BRANCH_NONE;
}
