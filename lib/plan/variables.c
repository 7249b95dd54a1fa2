#include "plan/variables.h"

// The part of a declaration before its initial value.
typedef struct {
    int names; // of its type and of itself
    bool is_excluded, has_value, is_conditional, says_global;
} Head;

static bool rules_out_variable(const Outline *outline, Token name, int depth) {
    const int max_depth = 3;
    const char *const words[] = {"typedef", "constant",  "__constant", "const",
                                 "extern",  "sampler_t", "namespace",  "using"};
    for (size_t i = 0; i < G_N_ELEMENTS(words); i++)
        if (token_is(name, words[i])) return true;
    if (name.kind != TOKEN_NAME || depth == max_depth || !outline_is_macro(outline, name)) return false;
    g_autofree char *text = token_text(name);
    const GArray *spans = g_hash_table_lookup(outline->definitions, text);
    for (guint i = 0; i < spans->len; i++) {
        TokenSpan span = g_array_index(spans, TokenSpan, i);
        for (guint at = span.first; at < MIN(span.end, span.first + max_depth); at++)
            if (rules_out_variable(outline, outline_token(outline, at), depth + 1)) return true;
    }
    return false;
}

// Reads up to a semicolon or to the end of a function's body. Returns the index after that.
static guint read_declaration(const Outline *outline, guint at, Head *head) {
    bool is_function = false;
    bool awaits_tag = false;
    for (Token token = outline_token(outline, at); token.kind != TOKEN_END;
         token = outline_token(outline, at)) {
        Token previous = outline_token(outline, at - 1);
        at = outline_skip_brackets(outline, at);
        if (token_is(token, ";") || (token_is(token, "{") && is_function)) break;
        head->has_value |= token_is(token, "=");
        if (head->has_value) continue;
        if (token_is(token, "(") && !token_is(previous, "__attribute__"))
            is_function = head->is_excluded = true;
        head->is_excluded |= rules_out_variable(outline, token, 0);
        bool is_name = token.kind == TOKEN_NAME && !token_is(token, "__attribute__") &&
                       !outline_is_decoration(outline, token);
        head->is_conditional |= token.region > 0;
        head->says_global |= token_is(token, "global") || token_is(token, "__global");
        head->names += is_name && !awaits_tag;
        if (is_name || token_is(token, "{")) awaits_tag = token_is_tag_keyword(token);
    }
    return at;
}

static bool is_variable(Head head, const PictureOptions *options) {
    return !head.is_excluded && head.names >= 2 &&
           (!head.is_conditional || head.says_global || picture_opencl_c_version(options) >= 2);
}

Variables variables_of(const Outline *outline, const PictureOptions *options) {
    Variables variables = {0};
    for (guint at = 0; outline_token(outline, at).kind != TOKEN_END;) {
        Head head = {0};
        guint end = read_declaration(outline, at, &head);
        variables.outside |= is_variable(head, options);
        for (bool is_in_body = false; at < end; at++) {
            Token token = outline_token(outline, at);
            is_in_body |= token_is(token, "{");
            if (!is_in_body || !token_is(token, "static")) continue;
            Head inner = {0};
            at = MIN(read_declaration(outline, at, &inner), end) - 1;
            variables.inside |= is_variable(inner, options);
        }
    }
    return variables;
}
