#include "widen/widen.h"

#include "base/cache.h"
#include "base/embedded.h"
#include "base/tiles.h"
#include "lanes/library.h"
#include "source/regions.h"
#include "widen/clang.h"
#include "widen/originals.h"
#include "widen/widen_kernel.h"

#include <string.h>

#define CACHED_TYPE "(aya{ss}as)"
#define NAME_OPERAND 2
// With its prefix, a kernel's name must fit a signature's.
#define MAX_NAME_LETTERS 100

static Widened widened_new(void) {
    return (Widened){NULL, g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
                     g_ptr_array_new_with_free_func(g_free)};
}

static void add_reason(Widened *widened, const char *kernel, const char *reason) {
    g_hash_table_insert(widened->reasons, g_utf8_make_valid(kernel, -1), g_utf8_make_valid(reason, -1));
}

Widened widened_none(const char *reason) {
    Widened widened = widened_new();
    widened.text = g_strdup("");
    add_reason(&widened, "", reason);
    return widened;
}

const char *widened_reason(const Widened *widened, const char *kernel) {
    const char *of_all = g_hash_table_lookup(widened->reasons, "");
    return of_all ? of_all : g_hash_table_lookup(widened->reasons, kernel);
}

void widened_clear(Widened *widened) {
    g_clear_pointer(&widened->text, g_free);
    g_clear_pointer(&widened->gaining, g_ptr_array_unref);
    g_clear_pointer(&widened->reasons, g_hash_table_unref);
}

// The user's program may use any name that the kernel library leaves free. Those of kernels stay as they are.
static char *with_names_of_its_own(const char *text) {
    g_autoptr(GRegex) names = g_regex_new("\\b(?=rc_|RC_)", G_REGEX_RAW | G_REGEX_OPTIMIZE, 0, NULL);
    return g_regex_replace_literal(names, text, -1, 0, "runcl_", 0, NULL);
}

static char *complete_text(const char *kernels, int lanes) {
    if (!*kernels) return g_strdup("");
    g_autoptr(GString) text =
        g_string_new("#pragma clang diagnostic push\n#pragma clang diagnostic ignored \"-Weverything\"\n");
    library_add_common(false, false, text);
    for (int width = 1; width <= lanes; width += lanes - 1) {
        library_add_functions(width, false, text);
        g_string_append(text, embedded_text("kernels/lanes/opencl.h"));
    }
    g_string_append_printf(text, "%s%s" ORIGINALS_PRELUDE "#pragma clang diagnostic pop\n",
                           embedded_text("kernels/lanes/images.h"), kernels);
    return with_names_of_its_own(text->str);
}

static Widened widen_module(GBytes *spirv, int lanes) {
    Error error = {0};
    g_auto(Layouts) layouts = {0};
    if (!layouts_read(&layouts, span_of(spirv), &error))
        return widened_none("it has an array or a struct that is too large for lanes");
    g_auto(Widened) widened = widened_new();
    g_autoptr(GString) kernels = g_string_new(NULL);
    for (guint i = 0; i < layouts.module.instructions->len; i++) {
        const Instruction *entry = module_instruction(&layouts.module, i);
        if (entry->opcode != SpvOpEntryPoint || entry->operand_count <= NAME_OPERAND) continue;
        g_autofree char *name = g_strndup((const char *)(entry->operands + NAME_OPERAND),
                                          (entry->operand_count - NAME_OPERAND) * sizeof(uint32_t));
        if (g_str_has_prefix(name, REGIONS_KERNEL)) return widened_none(WIDEN_DEPENDS_ON_DEVICE);
        bool gains = false;
        if (strlen(name) > MAX_NAME_LETTERS)
            add_reason(&widened, name, "its name has over " G_STRINGIFY(MAX_NAME_LETTERS) " letters");
        else if (!widen_kernel(&layouts, operand_of(entry, 1), name, lanes, kernels, &gains, &error))
            add_reason(&widened, name, error.message);
        if (gains) g_ptr_array_add(widened.gaining, g_utf8_make_valid(name, -1));
    }
    return (Widened){complete_text(kernels->str, lanes), g_steal_pointer(&widened.reasons),
                     g_steal_pointer(&widened.gaining)};
}

static bool load_cached(Hash key, Widened *widened) {
    g_autoptr(GBytes) bytes = cache_load(key);
    if (!bytes) return false;
    g_autoptr(GVariant) stored =
        g_variant_ref_sink(g_variant_new_from_bytes(G_VARIANT_TYPE(CACHED_TYPE), bytes, false));
    g_autoptr(GVariantIter) reasons = NULL;
    *widened = widened_new();
    g_autofree const char **gaining = NULL;
    g_variant_get(stored, "(^aya{ss}^a&s)", &widened->text, &reasons, &gaining);
    for (const char **name = gaining; *name; name++) g_ptr_array_add(widened->gaining, g_strdup(*name));
    for (const char *kernel = NULL, *reason = NULL; g_variant_iter_next(reasons, "{&s&s}", &kernel, &reason);)
        add_reason(widened, kernel, reason);
    return true;
}

static void store_cached(Hash key, const Widened *widened) {
    g_auto(GVariantBuilder) reasons = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE("a{ss}"));
    GHashTableIter each;
    g_hash_table_iter_init(&each, widened->reasons);
    for (void *kernel = NULL, *reason = NULL; g_hash_table_iter_next(&each, &kernel, &reason);)
        g_variant_builder_add(&reasons, "{ss}", kernel, reason);
    g_autoptr(GVariant) stored = g_variant_ref_sink(g_variant_new(
        "(^aya{ss}@as)", widened->text, &reasons,
        g_variant_new_strv((const char *const *)widened->gaining->pdata, widened->gaining->len)));
    cache_store(key, (Span){g_variant_get_data(stored), g_variant_get_size(stored)});
}

Widened widen_program(const char *text, const char *options, int lanes, bool uses_cache) {
    Error error = {0};
    g_auto(ClangTools) tools = {0};
    if (!clang_find(&tools, &error)) return widened_none(error.message);
    g_autofree char *conditions =
        g_strdup_printf("lanes %d %s %s %s", lanes, tools.clang, tools.translator, options);
    Hash key = cache_key_of_this_build(conditions, (Span){text, strlen(text)});
    Widened widened = {0};
    if (uses_cache && load_cached(key, &widened)) return widened;
    g_autoptr(GBytes) spirv = clang_compile(&tools, text, options, &error);
    widened = spirv ? widen_module(spirv, lanes) : widened_none(error.message);
    if (uses_cache && (spirv || error.status == STATUS_BUILD)) store_cached(key, &widened);
    return widened;
}
