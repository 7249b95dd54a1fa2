#include "plan/variables.h"

static bool rules_out_variable(Token name) {
    const char *const words[] = {"typedef", "constant",  "__constant", "const",
                                 "extern",  "sampler_t", "namespace",  "using"};
    for (size_t i = 0; i < G_N_ELEMENTS(words); i++)
        if (token_is(name, words[i])) return true;
    return false;
}

// Reads the part of a declaration before its initial value, and leaves `at` after that part.
static bool declares_variable(const Outline *outline, guint *at, guint end) {
    int names = 0; // of its type and of itself
    bool is_excluded = false;
    bool awaits_tag = false;
    while (*at < end) {
        Token token = outline_token(outline, *at);
        Token previous = outline_token(outline, *at - 1);
        *at = outline_skip_brackets(outline, *at);
        if (token_is(token, ";") || token_is(token, "=")) break;
        bool is_function = token_is(token, "(") && !token_is_attribute(previous);
        is_excluded |= is_function || rules_out_variable(token);
        bool is_name = token.kind == TOKEN_NAME && !token_is_attribute(token);
        names += is_name && !awaits_tag;
        if (is_name || token_is(token, "{")) awaits_tag = token_is_tag_keyword(token);
    }
    return !is_excluded && names >= 2;
}

static bool has_static_variable(const Outline *outline, const Function *function) {
    for (guint at = function->body; at < function->end;) {
        if (!token_is(outline_token(outline, at), "static"))
            at++;
        else if (declares_variable(outline, &at, function->end))
            return true;
    }
    return false;
}

Variables variables_of(const Outline *outline) {
    Variables variables = {0};
    for (guint i = 0; i < outline->declarations->len; i++) {
        TokenSpan span = g_array_index(outline->declarations, TokenSpan, i);
        variables.outside |= declares_variable(outline, &span.first, span.end);
    }
    GHashTableIter each;
    void *value = NULL;
    for (g_hash_table_iter_init(&each, outline->functions); g_hash_table_iter_next(&each, NULL, &value);) {
        const GArray *overloads = value;
        for (guint i = 0; i < overloads->len; i++)
            variables.inside |= has_static_variable(outline, &g_array_index(overloads, Function, i));
    }
    return variables;
}
