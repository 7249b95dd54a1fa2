#include "shader/program.h"

#include "base/embedded.h"
#include "lanes/library.h"
#include "shader/surround.h"
#include "shader/text.h"
#include "shader/wiring.h"

// The lines of trace_printer() before its first trace.
#define LINES_BEFORE_TRACES 2

// Prints the records of <runcl/debug.h>. Each trace has a line of its own, which stands for the user's.
static void add_trace_printer(const GArray *traces, GString *text) {
    static const char *const scalars[] = {TRACE_SCALARS};
    ADD(text, "#ifdef RUNCL_PROBE_X\nstatic void rc_print_trace(uint site, uint type, uint a, uint b, uint "
              "c, uint d) {\n");
    for (guint i = 0; i < traces->len; i++) {
        g_autofree char *expression = g_strescape(g_array_index(traces, PlacedTrace, i).expression, NULL);
        ADD(text, "    if (site == %u) printf(\"\\036%%d\\037%%s\\037\", __LINE__, \"%s\");\n", i,
            expression);
    }
    for (guint type = 0; type < 4 * G_N_ELEMENTS(scalars); type++) {
        guint count = type % 4 + 1;
        guint words = count == 3 ? 4 : count;
        ADD(text, "    if (type == %u) printf(\"%s%.0u\\037%.*s\\n\"%.*s);\n", type, scalars[type / 4],
            count > 1 ? count : 0, (int)words * 3, " %x %x %x %x", (int)words * 3, ", a, b, c, d");
    }
    ADD(text, "}\n#define RC_HAS_TRACES\n#endif\n\n");
}

static void add_shrinker(TabKind kind, GString *text) {
    ADD(text,
        "kernel void shrink_%1$s(global const float4 *%1$s, global float4 *%1$s" LEVELS_SUFFIX
        ", int %1$s_width, int %1$s_height, int iteration) {\n"
        "    int x = get_global_id(0), y = get_global_id(1);\n",
        tab_label(kind));
    if (kind == TAB_CUBE)
        ADD(text,
            "    rc_reduce_cube_buffer(cube, cube" LEVELS_SUFFIX
            ", %1$d, iteration + 1, x, y %% (%1$d / 2), y / (%1$d / 2));\n",
            CUBE_SIDE);
    else
        ADD(text,
            "    rc_reduce_buffer(%1$s, %1$s" LEVELS_SUFFIX
            ", %1$s_width, %1$s_height, iteration + 1, x, y);\n",
            tab_label(kind));
    ADD(text, "}\n\n");
}

static bool has_samplers(const GArray *tabs) {
    for (guint i = 0; i < tabs->len; i++)
        if (g_array_index(tabs, TabCode, i).has_samplers) return true;
    return false;
}

static void add_tabs_of_width(const GArray *tabs, ShaderTarget target, int lanes, GString *text) {
    const int widths[] = {
        [FORM_PLAIN] = 1, [FORM_SHUFFLES] = 1, [FORM_QUADS] = 4, [FORM_LANES] = target.lanes};
    // Code with lanes has scalars too.
    bool has_functions = lanes == 1 && target.lanes > 0;
    if (has_functions) library_add_functions(lanes, has_samplers(tabs), text);
    for (guint i = 0; i < tabs->len; i++) {
        const TabCode *tab = &g_array_index(tabs, TabCode, i);
        if (widths[tab->form] != lanes) continue;
        if (!has_functions) library_add_functions(lanes, has_samplers(tabs), text);
        has_functions = true;
        g_string_append(text, tab->code);
    }
}

static char *appendix_of(ShaderTarget target, const GArray *tabs) {
    GString *text = g_string_new(NULL);
    library_add_common(target.is_gpu, target.has_shuffles, text);
    add_tabs_of_width(tabs, target, 1, text);
    add_tabs_of_width(tabs, target, target.lanes ? target.lanes : 4, text);
    return g_string_free(text, false);
}

// No line is the user's, except for those of the traces.
static void place_lines(Source *source, const GArray *traces) {
    for (guint i = 0; i < source->places->len; i++) {
        Place *place = &g_array_index(source->places, Place, i);
        guint trace = (guint)place->line - 1 - LINES_BEFORE_TRACES;
        bool is_trace = !g_str_has_prefix(place->file->path, "<") && trace < traces->len;
        *place = is_trace ? g_array_index(traces, PlacedTrace, trace).place : (Place){0};
    }
}

bool program_assemble(const PictureOptions *options, ShaderTarget target, const GArray *tabs,
                      const GArray *traces, Source *source, Error *error) {
    GString *text = g_string_new(NULL);
    if (traces->len > 0) add_trace_printer(traces, text);
    if (has_samplers(tabs)) ADD(text, "#include <runcl/texture.h>\n\n");
    if (wiring_reads_keyboard(options)) ADD(text, "%s\n", embedded_text("kernels/shader/keyboard.cl"));
    for (TabKind kind = TAB_A; kind <= TAB_CUBE; kind++)
        if (wiring_shrinks(options, kind)) add_shrinker(kind, text);
    for (guint i = 0; i < tabs->len; i++) g_string_append(text, g_array_index(tabs, TabCode, i).kernel);

    g_autoptr(Source) made = source_new();
    source_add_file(made, "runcl", g_string_free(text, false));
    if (!source_join(made, NULL, error)) return false;
    place_lines(made, traces);
    source_swap_joins(source, made);
    source->is_glsl = false;
    source->appendix = appendix_of(target, tabs);
    return true;
}
