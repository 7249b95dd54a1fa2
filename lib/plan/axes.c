#include "plan/axes.h"

#include "plan/constants.h"

typedef struct {
    const Function *caller;
    guint name;   // the index of the name that is called
    int position; // of the argument that is an axis
} Call;

typedef struct {
    const Outline *outline;
    GHashTable *calls;    // the name of one of the source's functions -> GArray of Call
    GHashTable *followed; // "name position" of the parameters whose callers have been added to `waiting`
    GArray *waiting;      // of Call
} Search;

static bool takes_axis(Token name) {
    const char *const names[] = {"get_global_id",  "get_global_size",        "get_global_offset",
                                 "get_num_groups", "get_group_id",           "get_local_id",
                                 "get_local_size", "get_enqueued_local_size"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        if (token_is(name, names[i])) return true;
    return false;
}

static void find_calls(Search *search, const Function *function) {
    const Outline *outline = search->outline;
    for (guint at = function->body; at < function->end; at++) {
        Token name = outline_token(outline, at);
        if (name.kind != TOKEN_NAME || !token_is(outline_token(outline, at + 1), "(")) continue;
        Call call = {function, at, 0};
        if (takes_axis(name)) g_array_append_val(search->waiting, call);
        if (!outline_functions(outline, name)) continue;
        GArray *calls = g_hash_table_lookup(search->calls, &name);
        if (!calls) {
            calls = g_array_new(false, false, sizeof(Call));
            g_hash_table_insert(search->calls, outline_key(outline, at), calls);
        }
        g_array_append_val(calls, call);
    }
}

// Returns false if nothing calls the function, as with the kernel itself.
static bool follow_to_callers(Search *search, Token function, int position) {
    const GArray *calls = g_hash_table_lookup(search->calls, &function);
    if (!calls) return false;
    if (!g_hash_table_add(search->followed,
                          g_strdup_printf("%.*s %d", function.length, function.start, position)))
        return true;
    for (guint i = 0; i < calls->len; i++) {
        Call call = g_array_index(calls, Call, i);
        call.position = position;
        g_array_append_val(search->waiting, call);
    }
    return true;
}

Axes axes_of(const Outline *outline, const GPtrArray *functions) {
    g_autoptr(GHashTable) calls = token_table_new((GDestroyNotify)g_array_unref);
    g_autoptr(GHashTable) followed = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GArray) waiting = g_array_new(false, false, sizeof(Call));
    Search search = {outline, calls, followed, waiting};
    for (guint i = 0; i < functions->len; i++) find_calls(&search, functions->pdata[i]);

    g_auto(Constants) constants = {.outline = outline};
    Axes axes = {.dimensions = 1};
    for (guint i = 0; i < waiting->len; i++) {
        Call call = g_array_index(waiting, Call, i);
        TokenSpan argument = call_argument(outline, call.name, call.position);
        int64_t axis = 0;
        if (constants_value(&constants, call.caller, argument, &axis)) {
            if (axis == 1 || axis == 2) axes.dimensions = MAX(axes.dimensions, (int)axis + 1);
            continue;
        }
        int position = constants_parameter(&constants, call.caller, argument);
        bool is_followed = position >= 0 && follow_to_callers(&search, call.caller->name, position);
        if (!is_followed && !axes.unknown_line) axes.unknown_line = outline_token(outline, call.name).line;
    }
    return axes;
}
