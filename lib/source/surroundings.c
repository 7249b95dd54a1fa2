#include "source/surroundings.h"

bool tokens_are_alike(Token a, Token b) {
    return a.start && b.start && a.length == b.length && memcmp(a.start, b.start, (size_t)a.length) == 0;
}

bool token_matches(Token token, const char *pattern) {
    if (token.kind == TOKEN_END) return false;
    g_autofree char *text = token_text(token);
    g_autofree char *whole = g_strdup_printf("^(?:%s)$", pattern);
    return g_regex_match_simple(whole, text, G_REGEX_RAW, 0);
}

guint enclosing_bracket(const Outline *outline, guint at) {
    for (int closed = 0; at < outline_length(outline) && at-- > 0;) {
        Token token = outline_token(outline, at);
        closed += token_is_mark(token, ")]}") - token_is_mark(token, "([{");
        if (closed < 0) return at;
    }
    return outline_length(outline);
}

TokenSpan statement_around(const Outline *outline, guint at) {
    TokenSpan span = {at, at};
    while (span.first > 0 && !token_is_mark(outline_token(outline, span.first - 1), ";{}")) span.first--;
    while (span.end < outline_length(outline) && !token_is_mark(outline_token(outline, span.end), ";{"))
        span.end++;
    return span;
}

bool span_has(const Outline *outline, TokenSpan span, const char *pattern) {
    g_autofree char *whole = g_strdup_printf("^(?:%s)$", pattern);
    g_autoptr(GRegex) regex = g_regex_new(whole, G_REGEX_RAW, 0, NULL);
    for (guint at = span.first; at < span.end; at++) {
        Token token = outline_token(outline, at);
        if (g_regex_match_full(regex, token.start, token.length, 0, 0, NULL, NULL)) return true;
    }
    return false;
}

List list_at(const Outline *outline, guint open) {
    List list = {.span = {open + 1, outline_skip_brackets(outline, open) - 1}};
    list.count = list.span.first < list.span.end;
    for (guint at = list.span.first; at < list.span.end; at = outline_skip_brackets(outline, at)) {
        Token token = outline_token(outline, at);
        bool is_alone = token_is_mark(outline_token(outline, at - 1), "(,") &&
                        token_is_mark(outline_token(outline, at + 1), ",)");
        list.has_integer |= token.kind == TOKEN_NUMBER && is_alone && token_matches(token, "\\d+");
        list.last_compares |= token_is_mark(token, "<>=!") && token_matches(token, "[<>]=?|[=!]=");
        if (token_is_mark(token, ",?")) list.last_compares = false;
        list.count += token_is(token, ",");
    }
    return list;
}

Token typedef_of(const Outline *outline, Token name) {
    for (guint i = 0; i < outline->declarations->len; i++) {
        TokenSpan span = g_array_index(outline->declarations, TokenSpan, i);
        Token declared = outline_token(outline, span.end - 2);
        if (token_is(outline_token(outline, span.first), "typedef") && tokens_are_alike(declared, name))
            return outline_token(outline, span.end - 3);
    }
    return (Token){0};
}
