// bounds_study(), and its search for a bounds check such as `if (i >= width * height) return;`.
#include "job/bounds.h"

#include <string.h>

// An expression is read no further, which keeps the search linear in the source.
#define MAX_EXPRESSION_TOKENS 64

typedef struct {
    const Outline *outline;
    GHashTable *positions; // names for the work-item's place in the range
    GHashTable *sizes;     // names for the end of the range
} Search;

static bool is_in(GHashTable *names, Token token) {
    if (token.kind != TOKEN_NAME) return false;
    g_autofree char *name = token_text(token);
    return g_hash_table_contains(names, name);
}

static bool is_mark(Token token, const char *marks) {
    return token.kind == TOKEN_MARK && strchr(marks, *token.start);
}

// Whether the expression that starts here has one of the names, and none of the operators in `without`.
static bool mentions(const Search *search, guint first, GHashTable *names, const char *without) {
    bool found = false;
    int open = 0;
    for (guint i = first; i < first + MAX_EXPRESSION_TOKENS; i++) {
        Token token = outline_token(search->outline, i);
        open += is_mark(token, "([") - is_mark(token, ")]");
        if (token.kind == TOKEN_END || open < 0 || (open == 0 && is_mark(token, ",;&|?"))) return found;
        if (is_mark(token, without)) return false;
        found |= is_in(names, token);
    }
    return false;
}

// A remainder never passes the end, and a part of a size is not the end.
static void follow_assignment(Search *search, guint name) {
    const Outline *outline = search->outline;
    if (!token_is(outline_token(outline, name + 1), "=") || token_is(outline_token(outline, name + 2), "="))
        return;
    if (mentions(search, name + 2, search->positions, "%"))
        g_hash_table_add(search->positions, token_text(outline_token(outline, name)));
    else if (mentions(search, name + 2, search->sizes, "/%>"))
        g_hash_table_add(search->sizes, token_text(outline_token(outline, name)));
}

static bool starts_bounds_check(const Search *search, guint name) {
    const Outline *outline = search->outline;
    if (!is_in(search->positions, outline_token(outline, name)) ||
        is_mark(outline_token(outline, name - 1), "%/"))
        return false;
    guint sign = name + 1;
    if (token_is(outline_token(outline, sign), "(")) sign = outline_skip_brackets(outline, sign);
    if (token_is(outline_token(outline, sign), ".")) sign += 2;
    return is_mark(outline_token(outline, sign), "<>") && mentions(search, sign + 1, search->sizes, "/%<>");
}

static bool holds_size(const Plan *plan, const Binding *binding) {
    return binding_uses_builtin(binding, BUILTIN_WIDTH) || binding_uses_builtin(binding, BUILTIN_HEIGHT) ||
           binding_uses_builtin(binding, BUILTIN_EXTENT) ||
           g_hash_table_contains(plan->counts, binding->argument->name);
}

static GHashTable *name_set(const char *const *names) {
    GHashTable *set = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (; *names; names++) g_hash_table_add(set, g_strdup(*names));
    return set;
}

static bool checks_bounds(const Plan *plan, const Outline *outline, const Step *step) {
    g_autoptr(GHashTable) positions =
        name_set((const char *[]){"get_global_id", "get_global_linear_id", "get_group_id", "rc_pixel", NULL});
    g_autoptr(GHashTable) sizes =
        name_set((const char *[]){"get_image_width", "get_image_height", "get_image_dim", NULL});
    FOR_EACH_BINDING (binding, step)
        if (holds_size(plan, binding)) g_hash_table_add(sizes, g_strdup(binding->argument->name));
    Search search = {outline, positions, sizes};
    // The kernel's own body alone: a helper that clamps or wraps a position compares it too, and stops
    // nothing.
    const GArray *spans = g_hash_table_lookup(outline->definitions, step->kernel->name);
    for (guint k = 0; spans && k < spans->len; k++) {
        TokenSpan span = g_array_index(spans, TokenSpan, k);
        for (guint i = span.first; i < span.end; i++) {
            if (outline_token(outline, i).kind != TOKEN_NAME) continue;
            if (starts_bounds_check(&search, i)) return true;
            follow_assignment(&search, i);
        }
    }
    return false;
}

void bounds_study(const Plan *plan, const Outline *outline, Step *step) {
    step->traits.checks_bounds = checks_bounds(plan, outline, step);
    FOR_EACH_BINDING (binding, step)
        if (binding->argument->kind == ARGUMENT_GLOBAL && binding->argument->writable)
            binding->own_elements = bounds_own_elements(outline, step->kernel->name, binding->argument->name);
}
