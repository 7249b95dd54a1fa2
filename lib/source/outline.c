#include "source/outline.h"

#include <string.h>

const GArray *outline_functions(const Outline *outline, Token name) {
    return g_hash_table_lookup(outline->functions, &name);
}

// 1 for an opening bracket, -1 for a closing one. It sees every token, so it avoids strchr().
static int bracket_step(Token token) {
    if (token.kind != TOKEN_MARK) return 0;
    char mark = *token.start;
    return (mark == '(' || mark == '[' || mark == '{') - (mark == ')' || mark == ']' || mark == '}');
}

guint outline_skip_brackets(const Outline *outline, guint index) {
    int open = 0;
    do {
        Token token = outline_token(outline, index);
        if (token.kind == TOKEN_END) break;
        open += bracket_step(token);
        index++;
    } while (open > 0);
    return index;
}

static bool is_step(Token token) {
    return token_is(token, "++") || token_is(token, "--");
}

static bool is_assignment(Token token) {
    if (token.kind != TOKEN_MARK || token.start[token.length - 1] != '=') return false;
    bool is_comparison = token.length == 2 && strchr("=!<>", *token.start);
    return !is_comparison;
}

bool outline_may_change(const Outline *outline, guint index) {
    guint before = index - 1;
    guint after = index + 1;
    // Macros put their arguments in parentheses.
    while (token_is(outline_token(outline, before), "(") && token_is(outline_token(outline, after), ")")) {
        before--;
        after++;
    }
    Token previous = outline_token(outline, before);
    Token next = outline_token(outline, after);
    return is_assignment(next) || is_step(next) || is_step(previous) || token_is(previous, "&");
}

bool outline_has_name(const Outline *outline, const char *prefix) {
    for (guint i = 0; i < outline_length(outline); i++) {
        Token token = outline_token(outline, i);
        if (*token.start == *prefix && token_has_prefix(token, prefix)) return true;
    }
    return false;
}

static void set_pragmas_aside(Outline *outline) {
    GArray *tokens = outline->code.tokens;
    guint kept = 0;
    for (guint i = 0; i < tokens->len; i++) {
        Token token = g_array_index(tokens, Token, i);
        if (token.kind == TOKEN_DIRECTIVE)
            g_array_append_vals(outline->pragmas, &(OutlinePragma){token, kept}, 1);
        else
            g_array_index(tokens, Token, kept++) = token;
    }
    g_array_set_size(tokens, kept);
}

static void add_function(Outline *outline, Token *name, Function function) {
    GArray *overloads = g_hash_table_lookup(outline->functions, name);
    if (!overloads) {
        overloads = g_array_new(false, false, sizeof(Function));
        g_hash_table_insert(outline->functions, name, overloads);
    }
    g_array_append_val(overloads, function);
}

// Reads one function or declaration, and returns the index after it.
static guint read_top_level(Outline *outline, guint first) {
    Token *name = NULL; // the last before a parenthesis
    bool has_value = false;
    guint at = first;
    while (at < outline_length(outline)) {
        Token token = outline_token(outline, at);
        Token previous = outline_token(outline, at - 1);
        guint next = outline_skip_brackets(outline, at);
        has_value |= token_is(token, "=");
        if (token_is(token, "(") && previous.kind == TOKEN_NAME && !token_is_attribute(previous))
            name = outline_key(outline, at - 1);
        if (token_is(token, "{") && token_is(previous, ")") && name && !has_value) {
            add_function(outline, name, (Function){*name, first, at, next});
            return next;
        }
        at = next;
        if (token_is(token, ";")) break;
    }
    g_array_append_vals(outline->declarations, &(TokenSpan){first, at}, 1);
    return at;
}

Outline *outline_new(const Source *source, const GArray *mispredicted, Error *error) {
    g_autoptr(Outline) outline = g_new(Outline, 1);
    *outline = (Outline){.pragmas = g_array_new(false, false, sizeof(OutlinePragma)),
                         .functions = token_table_new((GDestroyNotify)g_array_unref),
                         .declarations = g_array_new(false, false, sizeof(TokenSpan))};
    if (!code_read(&outline->code, source, mispredicted, error)) return NULL;
    set_pragmas_aside(outline);
    for (guint at = 0; at < outline_length(outline);) at = read_top_level(outline, at);
    return g_steal_pointer(&outline);
}

void outline_free(Outline *outline) {
    if (!outline) return;
    g_hash_table_unref(outline->functions);
    g_array_unref(outline->pragmas);
    g_array_unref(outline->declarations);
    code_clear(&outline->code);
    g_free(outline);
}
