// bounds_own_elements(): proves from a kernel's tokens that it uses a pointer only at its own index.
#include "plan/bounds.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    const Outline *outline;
    Function kernel;
    const char *pointer;
    char *index; // the variable that holds the global id and never changes, or NULL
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

static bool take_id(const Reader *reader, guint *at) {
    if (token_is(token_at(reader, *at), "(") && token_is_wide_integer(token_at(reader, *at + 1)) &&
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

// The variable of `int i = get_global_id(0);`, if nothing else can change it.
static char *find_index(const Reader *reader) {
    g_autofree char *index = NULL;
    guint declared = reader->kernel.first;
    for (; !index && declared < reader->kernel.end; declared++) {
        guint at = declared + 2;
        if (token_is_wide_integer(token_at(reader, declared)) && TAKE(reader, &at, "=") &&
            take_id(reader, &at) && (TAKE(reader, &at, ";") || TAKE(reader, &at, ",")))
            index = token_text(token_at(reader, declared + 1));
    }
    for (guint at = reader->kernel.first; index && at < reader->kernel.end; at++)
        if (at != declared && token_is(token_at(reader, at), index) &&
            outline_may_change(reader->outline, at))
            return NULL;
    return g_steal_pointer(&index);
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
    if (!token_has_prefix(function, "vstore") || !TAKE(reader, &at, "(")) return 0;
    while (at < reader->kernel.end && !TAKE(reader, &at, ","))
        at = MAX(outline_skip_brackets(reader->outline, at), at + 1);
    if (!take_id(reader, &at) || !TAKE(reader, &at, ",", reader->pointer, ")")) return 0;
    *pointer = at - 2;
    return strtoul(function.start + strlen("vstore"), NULL, 10);
}

static bool follows_ampersand(const Reader *reader, guint at) {
    while (token_is(token_at(reader, at - 1), "(")) at--;
    return token_is(token_at(reader, at - 1), "&");
}

static size_t common_stride(const Reader *reader) {
    size_t common = 0;
    size_t stored_stride = 0;
    guint stored_pointer = 0;
    for (guint at = reader->kernel.body; at < reader->kernel.end; at++) {
        Token token = token_at(reader, at);
        if (at > stored_pointer) stored_stride = store_stride(reader, at, &stored_pointer);
        if (!token_is(token, reader->pointer)) continue;
        size_t stride = at == stored_pointer ? stored_stride : subscript_stride(reader, at + 1);
        if (stride == 0 || (common > 0 && stride != common) || follows_ampersand(reader, at)) return 0;
        common = stride;
    }
    return common;
}

size_t bounds_own_elements(const Outline *outline, const char *kernel, const char *pointer) {
    const GArray *overloads = outline_functions(outline, token_first(kernel));
    if (!overloads) return 0;
    Reader reader = {.outline = outline, .kernel = g_array_index(overloads, Function, 0), .pointer = pointer};
    g_autofree char *index = reader.index = find_index(&reader);
    return common_stride(&reader);
}
