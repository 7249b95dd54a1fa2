#include "plan/traits.h"

#include "plan/axes.h"

static const struct {
    const char *prefix;
    bool sees_range, uses_groups;
} built_ins[] = {
    {"get_global_size", true, false},
    {"get_global_offset", true, false},
    {"get_global_linear_id", true, false},
    {"get_num_groups", true, true},
    {"get_group_id", true, true},
    {"get_local_", false, true},
    {"get_enqueued_local_size", false, true},
    {"barrier", false, true},
    {"work_group_", false, true},
    {"async_work_group_", false, true},
    {"sub_group_", false, true},
};

// What a kernel reaches.
typedef struct {
    GPtrArray *functions; // of const Function, itself included
    GArray *names;        // the indices of the names in them
    Function whole;       // stands for a kernel that is not found, as inside one of C++'s namespaces
} Reach;

static void add_overloads(Reach *reach, GHashTable *seen, const GArray *overloads) {
    if (!overloads || !g_hash_table_add(seen, (void *)overloads)) return;
    for (guint i = 0; i < overloads->len; i++)
        g_ptr_array_add(reach->functions, &g_array_index(overloads, Function, i));
}

static void reach_find(Reach *reach, const Outline *outline, const char *kernel) {
    *reach = (Reach){
        g_ptr_array_new(), g_array_new(false, false, sizeof(guint)), {.end = outline_length(outline)}};
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    add_overloads(reach, seen, outline_functions(outline, token_first(kernel)));
    if (reach->functions->len == 0) g_ptr_array_add(reach->functions, &reach->whole);
    for (guint next = 0; next < reach->functions->len; next++) {
        const Function *function = reach->functions->pdata[next];
        for (guint i = function->first; i < function->end; i++) {
            Token token = outline_token(outline, i);
            if (token.kind != TOKEN_NAME) continue;
            g_array_append_val(reach->names, i);
            add_overloads(reach, seen, outline_functions(outline, token));
        }
    }
}

static void reach_clear(Reach *reach) {
    g_ptr_array_unref(reach->functions);
    g_array_unref(reach->names);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Reach, reach_clear)

// Whether the declaration that starts with this name is like "local float tile[256]".
static bool starts_local_array(const Outline *outline, guint index) {
    Token token = outline_token(outline, index);
    if (!token_is(token, "local") && !token_is(token, "__local")) return false;
    while (token.kind == TOKEN_NAME || token_is(token, ",")) token = outline_token(outline, ++index);
    return token_is(token, "[");
}

Traits traits_of(const Outline *outline, const char *kernel) {
    g_auto(Reach) reach = {0};
    reach_find(&reach, outline, kernel);
    Axes axes = axes_of(outline, reach.functions);
    Traits traits = {.dimensions = axes.dimensions, .unknown_axis_line = axes.unknown_line};
    for (guint i = 0; i < reach.names->len; i++) {
        guint index = g_array_index(reach.names, guint, i);
        traits.has_local_array |= starts_local_array(outline, index);
        if (!token_is(outline_token(outline, index + 1), "(")) continue;
        Token name = outline_token(outline, index);
        traits.prints |= token_is(name, "printf");
        traits.uses_atomics |= token_has_prefix(name, "atomic_") || token_has_prefix(name, "atom_");
        traits.numbers_groups |= token_is(name, "get_group_id") || token_is(name, "get_num_groups");
        traits.asks_group_size |= token_is(name, "get_local_size");
        for (size_t k = 0; k < G_N_ELEMENTS(built_ins); k++) {
            if (!token_has_prefix(name, built_ins[k].prefix)) continue;
            traits.sees_range |= built_ins[k].sees_range;
            traits.uses_groups |= built_ins[k].uses_groups;
        }
    }
    return traits;
}

// RC_SHADER copies each built-in into a struct, as in "rc__at.time = time", whether it is wanted or not.
static bool is_field_of_fragment(const Outline *outline, guint index) {
    return token_is(outline_token(outline, index - 1), ".") &&
           token_is(outline_token(outline, index - 2), "rc__at");
}

bool traits_read_value(const Outline *outline, const char *kernel, const char *argument) {
    g_auto(Reach) reach = {0};
    reach_find(&reach, outline, kernel);
    const Function *own = reach.functions->pdata[0];
    bool is_copied = false;
    bool is_named_as_field = false;
    for (guint i = 0; i < reach.names->len; i++) {
        guint index = g_array_index(reach.names, guint, i);
        if (!token_is(outline_token(outline, index), argument) || is_field_of_fragment(outline, index))
            continue;
        Token before = outline_token(outline, index - 1);
        if (token_is(before, ".") || token_is(before, "->"))
            is_named_as_field = true;
        else if (token_is(before, "=") && is_field_of_fragment(outline, index - 2))
            is_copied = true;
        else if (index >= own->body && index < own->end)
            return true;
    }
    return is_copied && is_named_as_field;
}

Texels traits_texels(const Outline *outline, const char *kernel, const char *image, bool written) {
    const char *const functions[2][3] = {{"read_imagef", "read_imageui", "read_imagei"},
                                         {"write_imagef", "write_imageui", "write_imagei"}};
    bool used[3] = {0};
    g_auto(Reach) reach = {0};
    reach_find(&reach, outline, kernel);
    for (guint i = 0; i < reach.names->len; i++) {
        guint index = g_array_index(reach.names, guint, i);
        for (Texels texels = TEXELS_FLOAT; texels <= TEXELS_SIGNED; texels++) {
            if (!token_is(outline_token(outline, index), functions[written][texels])) continue;
            guint argument = index + 2;
            while (token_is(outline_token(outline, argument), "(")) argument++;
            if (token_is(outline_token(outline, argument), image)) return texels;
            used[texels] = true;
        }
    }
    // The image is passed on under another name: go by what the kernel uses at all.
    if (used[TEXELS_FLOAT]) return TEXELS_FLOAT;
    if (used[TEXELS_UNSIGNED]) return TEXELS_UNSIGNED;
    return used[TEXELS_SIGNED] ? TEXELS_SIGNED : TEXELS_FLOAT;
}
