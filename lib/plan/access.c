#include "plan/access.h"

static const Access unknown = {true, true};

static bool is_one_of(Token token, const char *const *words) {
    for (; *words; words++)
        if (token_is(token, *words)) return true;
    return false;
}

// The tokens of "p[i].x" or "(p[i]).x", where `name` is the p.
static TokenSpan span_of_element(const Outline *outline, guint name, bool *has_field) {
    TokenSpan span = {name, name + 1};
    for (;;) {
        Token next = outline_token(outline, span.end);
        bool is_in_parentheses = token_is(next, ")") &&
                                 token_is(outline_token(outline, span.first - 1), "(") &&
                                 outline_token(outline, span.first - 2).kind != TOKEN_NAME;
        if (token_is(next, "[")) {
            span.end = outline_skip_brackets(outline, span.end);
        } else if (token_is(next, ".")) {
            span.end += 2;
            *has_field = true;
        } else if (is_in_parentheses) {
            span = (TokenSpan){span.first - 1, span.end + 1};
        } else {
            return span;
        }
    }
}

static Access access_by_subscript(const Outline *outline, guint name, bool may_hold_arrays) {
    const char *const changes_before[] = {"&", "++", "--", "*", NULL};
    const char *const changes_after[] = {
        "++", "--", "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=", "<<=", ">>=", NULL};
    bool has_field = false;
    TokenSpan span = span_of_element(outline, name, &has_field);
    Token before = outline_token(outline, span.first - 1);
    Token after = outline_token(outline, span.end);
    if (token_is(after, "=") && !token_is(before, "*")) return (Access){.writes = true};
    bool is_product = token_is(before, "*") && !may_hold_arrays;
    if ((is_one_of(before, changes_before) && !is_product) || is_one_of(after, changes_after) ||
        (has_field && may_hold_arrays))
        return unknown;
    return (Access){.reads = true};
}

// As in "*p = x;".
static bool is_stored_through(const Outline *outline, guint name) {
    const char *const before_statement[] = {";", "{", "}", ")", "else", NULL};
    return token_is(outline_token(outline, name - 1), "*") &&
           token_is(outline_token(outline, name + 1), "=") &&
           is_one_of(outline_token(outline, name - 2), before_statement);
}

Access access_of(const Outline *outline, const char *kernel, const char *pointer, bool may_hold_arrays) {
    const GArray *overloads = outline_functions(outline, token_first(kernel));
    if (!overloads) return unknown;

    const Function *function = &g_array_index(overloads, Function, 0);
    Access all = {0};
    guint stored_pointer = 0; // the last argument of the latest vstore
    for (guint at = function->body; at < function->end; at++) {
        Token token = outline_token(outline, at);
        if (token_has_prefix(token, "vstore")) stored_pointer = outline_skip_brackets(outline, at + 1) - 2;
        if (!token_is(token, pointer) || token_is(outline_token(outline, at - 1), ".")) continue;

        Access use = unknown;
        if ((at == stored_pointer && token_is(outline_token(outline, at - 1), ",")) ||
            is_stored_through(outline, at))
            use = (Access){.writes = true};
        if (token_is(outline_token(outline, at + 1), "["))
            use = access_by_subscript(outline, at, may_hold_arrays);
        all.reads |= use.reads;
        all.writes |= use.writes;
    }
    return all;
}
