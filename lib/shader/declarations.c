#include "shader/declarations.h"

// The words that may stand in front of a name without being its type.
static bool is_no_type(Token token) {
    static const char *const words[] = {"return",    "else",    "do",      "case",     "struct",
                                        "const",     "uniform", "in",      "out",      "inout",
                                        "varying",   "flat",    "smooth",  "centroid", "invariant",
                                        "precision", "lowp",    "mediump", "highp"};
    for (size_t i = 0; i < G_N_ELEMENTS(words); i++)
        if (token_is(token, words[i])) return true;
    return token.kind != TOKEN_NAME;
}

// No bracket of an expression holds a semicolon, so stopping at one keeps unclosed ones cheap.
guint after_brackets(const GArray *tokens, guint index) {
    int depth = 0;
    do {
        Token token = token_at(tokens, index++);
        if (token.kind == TOKEN_END || token_is(token, ";")) return index - 1;
        depth += token_is_mark(token, "([{") - token_is_mark(token, ")]}");
    } while (depth > 0);
    return index;
}

// A size is a short expression. A longer one is an index, and reading all of those would cost their square.
static guint after_sizes(const GArray *tokens, guint index) {
    const guint longest_sizes = 256;
    guint at = index;
    for (int depth = 0; depth > 0 || token_is(token_at(tokens, at), "["); at++) {
        if (at - index > longest_sizes) return index;
        depth += token_is(token_at(tokens, at), "[") - token_is(token_at(tokens, at), "]");
    }
    return at;
}

static guint end_of_value(const GArray *tokens, guint index) {
    for (Token token; (token = token_at(tokens, index)).kind != TOKEN_END && !token_is_mark(token, ",;)}");)
        index = token_is_mark(token, "([{") ? after_brackets(tokens, index) : index + 1;
    return index;
}

// Returns where the search goes on.
static guint add_declared(const GArray *tokens, guint type, Scope scope, GArray *found) {
    guint next = type + 1;
    for (guint name = after_sizes(tokens, type + 1); !is_no_type(token_at(tokens, name)); name = next + 1) {
        Declared declared = {scope, type, name, .after_name = after_sizes(tokens, name + 1)};
        Token after = token_at(tokens, declared.after_name);
        if (!token_is_mark(after, "=,;()")) break;
        declared.is_function = token_is(after, "(");
        next = declared.end =
            token_is(after, "=") ? end_of_value(tokens, declared.after_name) : declared.after_name;
        g_array_append_val(found, declared);
        if (scope == SCOPE_PARAMETER || !token_is(token_at(tokens, next), ",")) break;
    }
    return next;
}

GArray *declarations_find(const GArray *tokens) {
    GArray *found = g_array_new(false, false, sizeof(Declared));
    int braces = 0;
    int parentheses = 0;
    bool is_in_struct = false; // or in a block of uniforms; they do not nest
    for (guint at = 0; at < tokens->len;) {
        Token token = token_at(tokens, at);
        Scope outside_braces = parentheses > 0 ? SCOPE_PARAMETER : SCOPE_GLOBAL;
        if (!is_no_type(token)) {
            at = add_declared(tokens, at,
                              is_in_struct ? SCOPE_MEMBER
                              : braces > 0 ? SCOPE_LOCAL
                                           : outside_braces,
                              found);
            continue;
        }
        parentheses += token_is(token, "(") - token_is(token, ")");
        braces += token_is(token, "{") - token_is(token, "}");
        // Variables may follow a struct's own declaration.
        bool ends_struct = is_in_struct && token_is(token, "}");
        bool opens_block = token_is(token, "{") && braces == 1 && token_at(tokens, at - 1).kind == TOKEN_NAME;
        is_in_struct = (is_in_struct || token_is(token, "struct") || opens_block) && !ends_struct;
        at = ends_struct ? add_declared(tokens, at, braces > 0 ? SCOPE_LOCAL : SCOPE_GLOBAL, found) : at + 1;
    }
    return found;
}
