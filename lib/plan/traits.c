#include "plan/traits.h"

#include <string.h>

static const struct {
    const char *prefix;
    bool takes_dimension, sees_range, uses_groups;
} built_ins[] = {
    {"get_global_id", true, false, false},     {"get_global_size", true, true, false},
    {"get_global_offset", true, true, false},  {"get_global_linear_id", false, true, false},
    {"get_num_groups", true, true, true},      {"get_group_id", true, true, true},
    {"get_local_", true, false, true},         {"get_enqueued_local_size", true, false, true},
    {"barrier", false, false, true},           {"work_group_", false, false, true},
    {"async_work_group_", false, false, true}, {"sub_group_", false, false, true},
};

// The indices of the names in a kernel and in all the functions and macros that it reaches.
static GArray *reachable_names(const Outline *outline, const char *kernel) {
    GArray *found = g_array_new(false, false, sizeof(guint));
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    g_autoptr(GArray) waiting = g_array_new(false, false, sizeof(TokenSpan));
    GArray *spans = g_hash_table_lookup(outline->definitions, kernel);
    if (spans)
        g_array_append_vals(waiting, spans->data, spans->len);
    else // a macro made this kernel, and it may reach anything
        g_array_append_vals(waiting, &(TokenSpan){.end = outline->tokens->len}, 1);
    for (guint next = 0; next < waiting->len; next++) {
        TokenSpan span = g_array_index(waiting, TokenSpan, next);
        for (guint i = span.first; i < span.end; i++) {
            Token token = outline_token(outline, i);
            if (token.kind != TOKEN_NAME) continue;
            g_array_append_val(found, i);
            g_autofree char *name = token_text(token);
            spans = g_hash_table_lookup(outline->definitions, name);
            if (spans && g_hash_table_add(seen, spans)) g_array_append_vals(waiting, spans->data, spans->len);
        }
    }
    return found;
}

// Whether the declaration that starts with this name is like "local float tile[256]".
static bool starts_local_array(const Outline *outline, guint index) {
    Token token = outline_token(outline, index);
    if (!token_is(token, "local") && !token_is(token, "__local")) return false;
    while (token.kind == TOKEN_NAME || token_is(token, ",")) token = outline_token(outline, ++index);
    return token_is(token, "[");
}

Traits traits_of(const Outline *outline, const char *kernel) {
    g_autoptr(GArray) names = reachable_names(outline, kernel);
    Traits traits = {.dimensions = 1};
    for (guint i = 0; i < names->len; i++) {
        guint index = g_array_index(names, guint, i);
        traits.has_local_array |= starts_local_array(outline, index);
        if (!token_is(outline_token(outline, index + 1), "(")) continue;
        Token name = outline_token(outline, index);
        traits.prints |= token_is(name, "printf");
        traits.uses_atomics |=
            g_str_has_prefix(name.start, "atomic_") || g_str_has_prefix(name.start, "atom_");
        traits.numbers_groups |= token_is(name, "get_group_id") || token_is(name, "get_num_groups");
        traits.asks_group_size |= token_is(name, "get_local_size");
        Token argument = outline_token(outline, index + 2);
        for (size_t k = 0; k < G_N_ELEMENTS(built_ins); k++) {
            if (strncmp(name.start, built_ins[k].prefix, strlen(built_ins[k].prefix)) != 0) continue;
            traits.sees_range |= built_ins[k].sees_range;
            traits.uses_groups |= built_ins[k].uses_groups;
            if (built_ins[k].takes_dimension && argument.kind == TOKEN_NUMBER &&
                strchr("12", *argument.start))
                traits.dimensions = MAX(traits.dimensions, *argument.start - '0' + 1);
        }
    }
    return traits;
}

Texels traits_texels(const Outline *outline, const char *kernel, const char *image, bool written) {
    const char *const functions[2][3] = {{"read_imagef", "read_imageui", "read_imagei"},
                                         {"write_imagef", "write_imageui", "write_imagei"}};
    bool used[3] = {0};
    g_autoptr(GArray) names = reachable_names(outline, kernel);
    for (guint i = 0; i < names->len; i++) {
        guint index = g_array_index(names, guint, i);
        for (Texels texels = TEXELS_FLOAT; texels <= TEXELS_SIGNED; texels++) {
            if (!token_is(outline_token(outline, index), functions[written][texels])) continue;
            if (token_is(outline_token(outline, index + 2), image)) return texels;
            used[texels] = true;
        }
    }
    // The image is passed on under another name: go by what the kernel uses at all.
    if (used[TEXELS_FLOAT]) return TEXELS_FLOAT;
    if (used[TEXELS_UNSIGNED]) return TEXELS_UNSIGNED;
    return used[TEXELS_SIGNED] ? TEXELS_SIGNED : TEXELS_FLOAT;
}
