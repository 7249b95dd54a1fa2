// bounds_checked_axes(): the search for a bounds check such as `if (i >= width * height) return;`.
#include "plan/bounds.h"

#include "plan/constants.h"

// An expression is read no further, which keeps the search linear in the source.
#define MAX_EXPRESSION_TOKENS 64

// What a name or an expression holds. Each is a set of AXIS_X and AXIS_Y.
typedef struct {
    unsigned position; // the work-item's place along these axes; both for its place in a 1D range
    unsigned size;     // the end of the range along these, or their product
    bool is_reduced;   // something was taken off that size
} Meaning;

typedef struct {
    const Outline *outline;
    const Function *kernel;
    Constants *constants;
    bool is_1d;
    GHashTable *names; // to their Meaning
} Search;

static bool is_mark(const Search *search, guint at, const char *marks) {
    return token_is_mark(outline_token(search->outline, at), marks);
}

// Of get_global_id(AXIS).
static Meaning meaning_of_id(const Search *search, guint at) {
    int64_t axis = 0;
    if (!constants_value(search->constants, search->kernel, call_argument(search->outline, at, 0), &axis))
        return (Meaning){0};
    unsigned first_axis = search->is_1d ? AXES_BOTH : AXIS_X;
    return (Meaning){.position = axis == 0 ? first_axis : AXIS_Y};
}

static Meaning meaning_of_name(const Search *search, guint at) {
    Token name = outline_token(search->outline, at);
    Token after = outline_token(search->outline, at + 2); // an axis, as in ".y"
    if (name.kind != TOKEN_NAME || is_mark(search, at - 1, ".")) return (Meaning){0};
    if (token_is(name, "get_global_id") || token_is(name, "get_group_id")) return meaning_of_id(search, at);
    g_autofree char *text = token_text(name);
    const Meaning *known = g_hash_table_lookup(search->names, text);
    Meaning meaning = known ? *known : (Meaning){0};
    if (is_mark(search, at + 1, ".") && (token_is(after, "x") || token_is(after, "y"))) {
        meaning.position &= token_is(after, "x") ? AXIS_X : AXIS_Y;
        meaning.size &= token_is(after, "x") ? AXIS_X : AXIS_Y;
    }
    return meaning;
}

static bool is_order(Token token) {
    return token_is(token, "<") || token_is(token, "<=") || token_is(token, ">") || token_is(token, ">=");
}

static bool ends_operand(Token token) {
    bool ends_in_equals = token.kind == TOKEN_MARK && token.start[token.length - 1] == '=';
    return token_is_mark(token, ",;{}&|?:") || (ends_in_equals && !is_order(token));
}

// Of the operand that starts at `at` and runs in the direction of `step`.
static Meaning meaning_of_operand(const Search *search, guint at, int step) {
    Meaning whole = {0};
    bool divides = false;
    int open = 0;
    for (int read = 0; read < MAX_EXPRESSION_TOKENS; read++, at += (guint)step) {
        Token token = outline_token(search->outline, at);
        open += step * (is_mark(search, at, "([") - is_mark(search, at, ")]"));
        if (token.kind == TOKEN_END || open < 0 || (open == 0 && ends_operand(token))) break;
        if (is_mark(search, at, "%<>[]") || token_is(token, "->")) return (Meaning){0};
        divides |= is_mark(search, at, "/");
        Meaning part = meaning_of_name(search, at);
        whole = (Meaning){whole.position | part.position, whole.size | part.size,
                          whole.is_reduced || part.is_reduced || is_mark(search, at, "-")};
    }
    bool is_row = search->is_1d && whole.position == AXES_BOTH && whole.size == AXIS_X; // i / width
    if (divides) return (Meaning){.position = is_row ? AXIS_Y : 0};
    // In y * width + x, a column too many passes for one of the next row.
    bool mixes = whole.position && whole.size;
    return mixes ? (Meaning){0} : whole;
}

static void give_meaning(Search *search, char *name, Meaning meaning) {
    g_hash_table_insert(search->names, name, g_memdup2(&meaning, sizeof meaning));
}

// Whether the condition that goes on at `at` is followed by a return.
static bool leads_to_return(const Search *search, guint at) {
    for (guint end = at + MAX_EXPRESSION_TOKENS; at < end && !is_mark(search, at, ";"); at++)
        if (token_is(outline_token(search->outline, at), "return")) return true;
    return false;
}

// The axes along which the comparison at `sign` finds the end of the range.
static unsigned axes_checked_at(const Search *search, guint sign) {
    if (!is_order(outline_token(search->outline, sign))) return 0;
    Meaning left = meaning_of_operand(search, sign - 1, -1);
    Meaning right = meaning_of_operand(search, sign + 1, 1);
    Meaning place = left.position ? left : right;
    Meaning end = left.position ? right : left;
    // A test for the last column may just draw a border.
    if (place.position != end.size || (end.is_reduced && !leads_to_return(search, sign))) return 0;
    if (search->is_1d) return place.position & AXIS_Y ? AXES_BOTH : 0;
    return place.position;
}

unsigned bounds_checked_axes(const Outline *outline, const char *kernel, int dimensions,
                             const SizeArgument *arguments, int argument_count) {
    g_autoptr(GHashTable) names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    const GArray *overloads = outline_functions(outline, token_first(kernel));
    if (!overloads) return 0;
    g_auto(Constants) constants = {.outline = outline};
    Search search = {outline, &g_array_index(overloads, Function, 0), &constants, dimensions == 1, names};
    give_meaning(&search, g_strdup("get_image_width"), (Meaning){.size = AXIS_X});
    give_meaning(&search, g_strdup("get_image_height"), (Meaning){.size = AXIS_Y});
    give_meaning(&search, g_strdup("get_image_dim"), (Meaning){.size = AXES_BOTH});
    for (int i = 0; i < argument_count; i++)
        give_meaning(&search, g_strdup(arguments[i].name), (Meaning){.size = arguments[i].axes});
    // The kernel's own body alone: a helper that clamps or wraps a position compares it too, and stops
    // nothing.
    unsigned axes = 0;
    for (guint at = search.kernel->body; at < search.kernel->end; at++) {
        Token token = outline_token(outline, at);
        axes |= axes_checked_at(&search, at);
        if (token.kind != TOKEN_NAME || !token_is(outline_token(outline, at + 1), "=")) continue;
        Meaning value = meaning_of_operand(&search, at + 2, 1);
        if (token_is(outline_token(outline, at + 2), "rc_pixel")) value = (Meaning){.position = AXES_BOTH};
        give_meaning(&search, token_text(token), value);
    }
    return axes;
}
