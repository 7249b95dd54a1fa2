#include "widen/originals.h"

#include "base/tiles.h"

#define TWIN_HEAD "kernel void " LANES_KERNEL_PREFIX
#define EARLY_RETURN " if (runcl_has_twin()) return;"

// Whether something may call the kernel, or a macro gives its brace to another function too.
static bool is_shared(const Outline *outline, const Function *kernel) {
    const char *brace = outline_token(outline, kernel->body).start;
    g_autofree char *name = g_strndup(kernel->name.start, kernel->name.length);
    guint uses = 0;
    for (guint i = 0; i < outline_length(outline); i++)
        uses += token_is(outline_token(outline, i), name) || outline_token(outline, i).start == brace;
    return uses > 2;
}

// A macro's tokens lie in a copy of its definition. Only a macro's first brace is found again, or else NULL.
static const char *find_in_text(const GString *text, const char *brace) {
    if ((uintptr_t)brace - (uintptr_t)text->str < text->len) return brace;
    const char *found = NULL;
    Lexer lexer = {.at = text->str};
    for (Token line; (line = lexer_next_directive(&lexer)).kind != TOKEN_END;) {
        const char *first = line.start + strcspn(line.start, "{/\"");
        if (first >= line.start + line.length) continue;
        g_auto(Directive) directive = directive_parse(line);
        if (g_strcmp0(strchr(directive.rest, '{'), brace) != 0) continue;
        if (found) return NULL;
        found = first;
    }
    return found;
}

// Where the return can go without moving a column that a warning names, or 0.
static size_t place_for_return(const GString *text, const Outline *outline, Token name) {
    const GArray *kernels = outline_functions(outline, name);
    if (!kernels || is_shared(outline, &g_array_index(kernels, Function, 0))) return 0;
    const char *brace =
        find_in_text(text, outline_token(outline, g_array_index(kernels, Function, 0).body).start);
    if (!brace || *brace != '{') return 0;
    const char *rest = brace + 1 + strspn(brace + 1, " \t");
    return *rest == '\n' || *rest == '\\' || g_str_has_prefix(rest, "//") ? (size_t)(brace + 1 - text->str)
                                                                          : 0;
}

static int last_first(const void *a, const void *b) {
    return (*(const size_t *)a < *(const size_t *)b) - (*(const size_t *)a > *(const size_t *)b);
}

GString *originals_shortened(const GString *text, const Outline *outline, const char *twins) {
    g_autoptr(GArray) places = g_array_new(false, false, sizeof(size_t));
    for (const char *at = twins; (at = strstr(at, TWIN_HEAD));) {
        at += strlen(TWIN_HEAD);
        size_t place = place_for_return(text, outline, token_first(at));
        if (place) g_array_append_val(places, place);
    }
    g_array_sort(places, last_first);
    GString *shortened = g_string_new_len(text->str, (gssize)text->len);
    for (guint i = 0; i < places->len; i++)
        g_string_insert(shortened, (gssize)g_array_index(places, size_t, i), EARLY_RETURN);
    return shortened;
}
