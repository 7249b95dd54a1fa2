// bounds_own_elements(): proves from a kernel's tokens that it uses a pointer only at its own index.
#include "plan/bounds.h"

#include <stdlib.h>
#include <string.h>

#define MAX_MACRO_TOKENS 1000 // of all the macros that a kernel uses; one with more is not plain

typedef struct {
    const Outline *outline;
    TokenSpan kernel;
    const char *pointer;
    char *index; // the variable that holds the global id and never changes, or NULL
    int macro_tokens;
} Reader;

static Token token_at(const Reader *reader, guint at) {
    return outline_token(reader->outline, at);
}

// Steps over these words, which end with NULL, if they all follow.
static bool take(const Reader *reader, guint *at, const char *const *words) {
    guint next = *at;
    for (; *words; words++)
        if (!token_is(token_at(reader, next++), *words)) return false;
    *at = next;
    return true;
}
#define TAKE(reader, at, ...) take(reader, at, (const char *[]){__VA_ARGS__, NULL})

static bool is_wide_integer(Token token) {
    return token_is(token, "int") || token_is(token, "uint") || token_is(token, "size_t") ||
           token_is(token, "long") || token_is(token, "ulong");
}

static bool take_id(const Reader *reader, guint *at) {
    if (token_is(token_at(reader, *at), "(") && is_wide_integer(token_at(reader, *at + 1)) &&
        token_is(token_at(reader, *at + 2), ")"))
        *at += 3;
    return TAKE(reader, at, "get_global_id", "(", "0", ")") ||
           (reader->index && TAKE(reader, at, reader->index));
}

// 0 if there is no small whole number here.
static size_t take_number(const Reader *reader, guint *at) {
    Token token = token_at(reader, *at);
    if (token.kind != TOKEN_NUMBER || token.length > 2) return 0;
    ++*at;
    return strtoul(token.start, NULL, 10);
}

// Whether the name here is assigned, stepped, or has its address taken.
static bool may_change(const Reader *reader, guint at) {
    const char *next = token_at(reader, at + 1).start;
    Token previous = token_at(reader, at - 1);
    if (!next || !previous.start) return true;
    size_t marks = strspn(next, "+-*/%&|^<>");
    bool is_comparison = marks == 0 ? next[1] == '=' : marks == 1 && strchr("<>", *next);
    bool is_assigned = next[marks] == '=' && !is_comparison;
    bool follows_same_mark =
        token_at(reader, at - 2).start == previous.start - 1 && previous.start[-1] == *previous.start;
    bool is_stepped = g_str_has_prefix(next, "++") || g_str_has_prefix(next, "--") ||
                      (strchr("+-", *previous.start) && follows_same_mark);
    return is_assigned || is_stepped || (token_is(previous, "&") && !follows_same_mark);
}

// The variable of `int i = get_global_id(0);`, if nothing else can change it.
static char *find_index(const Reader *reader) {
    g_autofree char *index = NULL;
    guint declared = reader->kernel.first;
    for (; !index && declared < reader->kernel.end; declared++) {
        guint at = declared + 2;
        if (is_wide_integer(token_at(reader, declared)) && TAKE(reader, &at, "=") && take_id(reader, &at) &&
            (TAKE(reader, &at, ";") || TAKE(reader, &at, ",")))
            index = token_text(token_at(reader, declared + 1));
    }
    for (guint at = reader->kernel.first; index && at < reader->kernel.end; at++)
        if (at != declared && token_is(token_at(reader, at), index) && may_change(reader, at)) return NULL;
    return g_steal_pointer(&index);
}

// Whether a macro of this name could touch the pointer or the index unseen.
static bool hides_code(Reader *reader, Token name) {
    if (name.kind != TOKEN_NAME || !outline_is_macro(reader->outline, name)) return false;
    g_autofree char *text = token_text(name);
    const GArray *spans = g_hash_table_lookup(reader->outline->definitions, text);
    for (guint i = 0; i < spans->len; i++) {
        TokenSpan span = g_array_index(spans, TokenSpan, i);
        for (guint at = span.first; at < span.end; at++) {
            Token token = token_at(reader, at);
            bool changes =
                token.kind == TOKEN_MARK && (strchr("=&#", *token.start) ||
                                             (strchr("+-", *token.start) && token.start[1] == *token.start));
            if (changes || token_is(token, reader->pointer) || ++reader->macro_tokens > MAX_MACRO_TOKENS ||
                hides_code(reader, token))
                return true;
        }
    }
    return false;
}

// The N of "[N * i + K]" or "[i * N + K]", with K below N; 1 for "[i]"; else 0.
static size_t subscript_stride(const Reader *reader, guint at) {
    if (!TAKE(reader, &at, "[")) return 0;
    size_t stride = take_number(reader, &at);
    if ((stride > 0 && !TAKE(reader, &at, "*")) || !take_id(reader, &at)) return 0;
    if (stride == 0) stride = TAKE(reader, &at, "*") ? take_number(reader, &at) : 1;
    size_t offset = TAKE(reader, &at, "+") ? take_number(reader, &at) : 0;
    return offset < stride && TAKE(reader, &at, "]") ? stride : 0;
}

// The N of "vstoreN(VALUE, i, pointer)", and where its pointer stands; else 0.
static size_t store_stride(const Reader *reader, guint name, guint *pointer) {
    Token function = token_at(reader, name);
    guint at = name + 1;
    if (!g_str_has_prefix(function.start, "vstore") || !TAKE(reader, &at, "(")) return 0;
    while (at < reader->kernel.end && !TAKE(reader, &at, ","))
        at = MAX(outline_skip_brackets(reader->outline, at), at + 1);
    if (!take_id(reader, &at) || !TAKE(reader, &at, ",", reader->pointer, ")")) return 0;
    *pointer = at - 2;
    return strtoul(function.start + strlen("vstore"), NULL, 10);
}

static size_t common_stride(Reader *reader) {
    guint at = reader->kernel.first;
    while (at < reader->kernel.end && !token_is(token_at(reader, at), "{")) at++;
    size_t common = 0;
    size_t stored_stride = 0;
    guint stored_pointer = 0;
    for (; at < reader->kernel.end; at++) {
        Token token = token_at(reader, at);
        if (hides_code(reader, token)) return 0;
        if (at > stored_pointer) stored_stride = store_stride(reader, at, &stored_pointer);
        if (!token_is(token, reader->pointer)) continue;
        size_t stride = at == stored_pointer ? stored_stride : subscript_stride(reader, at + 1);
        if (stride == 0 || (common > 0 && stride != common) || token_is(token_at(reader, at - 1), "&"))
            return 0;
        common = stride;
    }
    return common;
}

size_t bounds_own_elements(const Outline *outline, const char *kernel, const char *pointer) {
    const GArray *spans = g_hash_table_lookup(outline->definitions, kernel);
    if (!spans || spans->len != 1 || g_array_index(spans, TokenSpan, 0).is_macro) return 0;
    Reader reader = {.outline = outline, .kernel = g_array_index(spans, TokenSpan, 0), .pointer = pointer};
    g_autofree char *index = reader.index = find_index(&reader);
    return common_stride(&reader);
}
