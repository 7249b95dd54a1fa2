#include "source/preamble.h"

Preamble preamble_new(void) {
    return (Preamble){g_ptr_array_new_with_free_func(g_free), g_ptr_array_new_with_free_func(g_free)};
}

void preamble_clear(Preamble *preamble) {
    g_clear_pointer(&preamble->defines, g_ptr_array_unref);
    g_clear_pointer(&preamble->compiler_options, g_ptr_array_unref);
}

static void add_copies(GPtrArray *to, const GPtrArray *from) {
    for (guint i = 0; i < from->len; i++) g_ptr_array_add(to, g_strdup(from->pdata[i]));
}

void preamble_add(Preamble *preamble, const GPtrArray *defines, const GPtrArray *compiler_options) {
    add_copies(preamble->defines, defines);
    add_copies(preamble->compiler_options, compiler_options);
}

static bool are_equal(const GPtrArray *a, const GPtrArray *b) {
    if (a->len != b->len) return false;
    for (guint i = 0; i < a->len; i++)
        if (!g_str_equal(a->pdata[i], b->pdata[i])) return false;
    return true;
}

bool preambles_are_equal(const Preamble *a, const Preamble *b) {
    return are_equal(a->defines, b->defines) && are_equal(a->compiler_options, b->compiler_options);
}
