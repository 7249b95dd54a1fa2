#include "source/regions.h"

#include <stdlib.h>
#include <string.h>

#define ARGUMENT_PREFIX "runcl_region_"
#define REGIONS_PER_KERNEL 32 // embedded devices take only 256 bytes of arguments

static void append_difference(GString *text, const Source *source, guint region) {
    bool is_expected = g_array_index(source->regions, Region, region).is_expected;
    g_string_append_printf(text, "%sdefined(" REGION_MACRO "%u)", is_expected ? "!" : "", region);
}

static void append_kernel(GString *text, const Source *source, guint first, guint end) {
    g_string_append(text, "#if 0");
    for (guint region = first; region < end; region++)
        append_difference(g_string_append(text, " || "), source, region);
    g_string_append_printf(text, "\n__kernel void " REGIONS_KERNEL "%u(\n", first);
    for (guint region = first; region < end; region++) {
        append_difference(g_string_append(text, "#if "), source, region);
        g_string_append_printf(text, "\nint " ARGUMENT_PREFIX "%u,\n#endif\n", region);
    }
    g_string_append(text, "int runcl_last) {}\n#endif\n");
}

char *regions_query(const Source *source) {
    GString *text = g_string_new(NULL);
    for (guint first = 1; first < source->regions->len; first += REGIONS_PER_KERNEL)
        append_kernel(text, source, first, MIN(first + REGIONS_PER_KERNEL, source->regions->len));
    return g_string_free(text, false);
}

guint region_of_argument(const char *name) {
    return g_str_has_prefix(name, ARGUMENT_PREFIX) ? (guint)strtoul(name + strlen(ARGUMENT_PREFIX), NULL, 10)
                                                   : 0;
}

bool regions_check(const Source *source, const GArray *mispredicted, Error *error) {
    for (guint i = 0; i < mispredicted->len; i++) {
        guint region = g_array_index(mispredicted, guint, i);
        if (region >= source->regions->len) continue;
        Place pragma = g_array_index(source->regions, Region, region).pragma;
        if (pragma.file)
            return fail(
                error, STATUS_USAGE,
                "%s:%d: pragmas are read before the compiler runs, and this device's compiler settles "
                "the #if around this one differently; move it out, or test a macro that only you define",
                pragma.file->path, pragma.line);
    }
    return true;
}

GArray *regions_possibly_mispredicted(const Source *source) {
    GArray *mispredicted = g_array_new(false, false, sizeof(guint));
    for (guint i = 0; i < source->regions->len; i++) {
        const Region *region = &g_array_index(source->regions, Region, i);
        if (region->is_unsure && !region->is_expected) g_array_append_val(mispredicted, i);
    }
    return mispredicted;
}

bool *regions_compiled(const Source *source, const GArray *mispredicted) {
    bool *compiled = g_new(bool, source->regions->len);
    for (guint i = 0; i < source->regions->len; i++)
        compiled[i] = g_array_index(source->regions, Region, i).is_expected;
    for (guint i = 0; mispredicted && i < mispredicted->len; i++) {
        guint region = g_array_index(mispredicted, guint, i);
        if (region > 0 && region < source->regions->len) compiled[region] = !compiled[region];
    }
    return compiled;
}
