#include "shader/kernel.h"

#include "lanes/lanes.h"
#include "shader/dialect.h"
#include "shader/ports.h"
#include "shader/text.h"
#include "shader/wiring.h"
#include "spirv/from_spirv.h"
#include "spirv/inlining.h"
#include "spirv/simplify.h"

// Whole groups hold whole quads, whatever the picture's size and bands. kernels/shader/one_lane.h counts on
// it.
#define QUAD_GROUP "__attribute__((reqd_work_group_size(8, 16, 1))) "

// The vectoriser of Intel's CPU runtime miscompiles some shaders' jumps.
#define NOT_VECTORISED "#ifdef cl_intel_vec_len_hint\n__attribute__((intel_vec_len_hint(1)))\n#endif\n"

// In instructions, for each function. More gains little speed for its compile time.
#define CPU_INLINE_GROWTH 2000
#define GPU_INLINE_GROWTH 20000

typedef struct {
    const PictureOptions *options;
    TabKind tab;
} Samplers;

static bool is_mipmapped(const void *context, const char *name) {
    const Samplers *samplers = context;
    return channel_is_mipmapped(channel_named(samplers->options, samplers->tab, name_as_typed(name)));
}

static void write_moment(const Ports *ports, Form form, GString *body) {
    ADD(body, "    int2 size = (int2)(1);\n    rc_signed number = %s + %d;\n",
        form == FORM_LANES ? "RC_CONVERT(int, rc_item(&launch, 0, rc_lane_places()))" : "first.x",
        ports->job->picture.sound_first_sample);
    ADD(body,
        "    rc_real x = RC_CONVERT(float, number / %1$d) + RC_CONVERT(float, number %% %1$d) / %1$d, y = "
        "0;\n",
        SHADER_SOUND_RATE);
}

// Work-items count their rows from the bottom, so that quads lie where a browser's do.
static void write_place(Ports *ports, Form form, GString *body) {
    if (form == FORM_QUADS) ADD(body, "    if (first.x %% 2 || first.y %% 2 || !is_inside) return;\n");
    if (form == FORM_LANES) ADD(body, "    int2 first = rc_tile_corner();\n");
    if (ports->tab == TAB_CUBE)
        ADD(body, "    int2 size = (int2)(%1$d);\n    int face = first.y / %1$d;\n    first.y %%= %1$d;\n",
            CUBE_SIDE);
    else
        ADD(body, "    int2 size = (int2)(" ARGUMENT_PREFIX "%1$s_width, " ARGUMENT_PREFIX "%1$s_height);\n",
            tab_label(ports->tab));
    if (form == FORM_LANES) {
        ADD(body,
            "    rc_real x = rc_column_centres(first.x, size.x), y = rc_row_centres(first.y, size.y);\n");
    } else {
        // A work-item that only fills its group must still vote, and runs a pixel that a browser runs too.
        ADD(body, "    int2 pixel = %s;\n", form == FORM_SHUFFLES ? "rc_within_quads(first, size)" : "first");
        ADD(body, "    rc_real x = rc_columns((rc_real)((float)pixel.x)) + 0.5f;\n");
        ADD(body, "    rc_real y = rc_rows((rc_real)((float)pixel.y)) + 0.5f;\n");
    }
    if (ports->tab == TAB_CUBE)
        ADD(body, "    rc_real s = x * (2.0f / %1$d) - 1, t = y * (2.0f / %1$d) - 1;\n", CUBE_SIDE);
    if (ports->tab != TAB_IMAGE) return;
    arguments_add(&ports->arguments, "int", "sample");
    ADD(body, "    float2 offset = rc_sample_offset((uint)" ARGUMENT_PREFIX "sample);\n");
    ADD(body, "    x += offset.x, y += offset.y;\n");
}

static void write_sound(Form form, GString *body) {
    const char *label = tab_label(TAB_SOUND);
    if (form == FORM_LANES)
        ADD(body, "    rc_put_sounds(" ARGUMENT_PREFIX "%s, &launch, red, green, is_launched);\n", label);
    else
        ADD(body, "    if (is_inside) " ARGUMENT_PREFIX "%s[first.x] = (float2)(red, green);\n", label);
}

static void write_pixels(const PictureOptions *options, TabKind tab, Form form, GString *body) {
    if (tab == TAB_IMAGE) {
        ADD(body, "    red = is_discarded ? 0 : red, green = is_discarded ? 0 : green;\n");
        ADD(body,
            "    blue = is_discarded ? 0 : blue, alpha = is_discarded ? 0 : alpha, is_discarded = 0;\n");
    }
    ADD(body, "    rc_put_%s(" ARGUMENT_PREFIX "%s", form == FORM_LANES ? "tile" : "pixels", tab_label(tab));
    if (form == FORM_LANES) ADD(body, " - launch.shift_bytes / 16");
    if (tab == TAB_CUBE)
        ADD(body, " + face * size.x * size.y, size.x");
    else if (tab == TAB_IMAGE && wiring_stores_bottom_first(options))
        ADD(body, ", size.x");
    else
        ADD(body, " + (long)(size.y - 1) * size.x, -size.x");
    if (form == FORM_LANES)
        ADD(body, ", first, red, green, blue, alpha, is_launched & ~is_discarded);\n");
    else
        ADD(body, ", size, first, red, green, blue, alpha, is_discarded);\n");
}

static void write_head(const Ports *ports, GString *text) {
    ADD(text, "\nstatic void rc_%s(int2 first, bool is_inside, ", tab_kernel(ports->tab));
    arguments_declare(&ports->arguments, ARGUMENT_PREFIX, text);
    ADD(text, ")");
}

static char *kernel_text(const Ports *ports, Form form) {
    const char *label = tab_label(ports->tab);
    GString *text = g_string_new(NULL);
    write_head(ports, text);
    ADD(text, ";\n" NOT_VECTORISED "%skernel void %s(",
        form == FORM_SHUFFLES || form == FORM_QUADS ? QUAD_GROUP : "", tab_kernel(ports->tab));
    arguments_declare(&ports->arguments, "", text);
    ADD(text, ") {\n    rc_%s(", tab_kernel(ports->tab));
    if (ports->tab == TAB_SOUND)
        ADD(text, "(int2)((int)get_global_id(0), 0), get_global_id(0) < %s_width, ", label);
    else
        ADD(text,
            "(int2)((int)get_global_id(0), (int)get_global_id(1)),\n"
            "        get_global_id(0) < %1$s_width && get_global_id(1) < %1$s_height, ",
            label);
    arguments_pass(&ports->arguments, text);
    ADD(text, ");\n}\n\n");
    return g_string_free(text, false);
}

static void add_own_arguments(Ports *ports) {
    const char *label = tab_label(ports->tab);
    g_autofree char *width = g_strconcat(label, "_width", NULL);
    g_autofree char *height = g_strconcat(label, "_height", NULL);
    arguments_add(&ports->arguments, ports->tab == TAB_SOUND ? "global float2 *" : "global float4 *", label);
    arguments_add(&ports->arguments, "int", width);
    arguments_add(&ports->arguments, "int", height);
}

static void write_body(Ports *ports, Form form, GString *body) {
    if (form == FORM_LANES)
        ADD(body, "    rc_truth is_launched = rc_lanes_launched(&launch);\n    if (!rc_any(is_launched)) "
                  "return;\n");
    if (ports->tab == TAB_SOUND)
        write_moment(ports, form, body);
    else
        write_place(ports, form, body);
    ADD(body, "%s", ports->statements->str);
    if (ports->samplers->len) ADD(body, "    rc_sampler samplers[] = {%s};\n", ports->samplers->str);
    ADD(body, "    rc_real red, green, blue, alpha;\n    rc_truth is_discarded;\n");
    ADD(body, "    %s_entry(%s%s%s, &red, &green, &blue, &alpha, &is_discarded);\n", tab_kernel(ports->tab),
        ports->samplers->len ? "samplers" : "0", form == FORM_LANES ? ", RC_TRUE" : "", ports->inputs->str);
    if (ports->tab == TAB_SOUND)
        write_sound(form, body);
    else
        write_pixels(&ports->job->picture, ports->tab, form, body);
}

// The tab's own kernel then only tells its arguments and its range, and its twin runs.
static bool write_with_lanes(IrProgram *program, const Ports *ports, int lanes, GString *text, Error *error) {
    const char *name = tab_kernel(ports->tab);
    if (!lanes_write(program, (LanesEntry){name, lanes, "const rc_sampler *samplers", "samplers", NULL}, text,
                     error))
        return false;
    write_head(ports, text);
    ADD(text, " {}\n\nkernel void " LANES_KERNEL_PREFIX "%s(", name);
    arguments_declare(&ports->arguments, ARGUMENT_PREFIX, text);
    ADD(text, ", rc_tile_launch launch)");
    return true;
}

static Form choose_form(const IrProgram *program, ShaderTarget target) {
    if (target.lanes) return FORM_LANES;
    if (!ir_entry(program)->needs_neighbours) return FORM_PLAIN;
    return target.has_shuffles ? FORM_SHUFFLES : FORM_QUADS;
}

bool tab_code_make(const Job *job, TabKind tab, ShaderTarget target, GBytes *spirv, TabCode *code,
                   Error *error) {
    LowerOptions options = {is_mipmapped, &(Samplers){&job->picture, tab},
                            .has_no_neighbours = tab == TAB_SOUND};
    g_autoptr(IrProgram) program = spirv_lower(span_of(spirv), &options, error);
    if (!program) return false;
    ir_simplify(program);
    ir_choose_inlining(program, target.is_gpu ? GPU_INLINE_GROWTH : CPU_INLINE_GROWTH);
    Form form = choose_form(program, target);

    g_auto(Ports) ports = ports_new(job, tab);
    g_autoptr(GString) body = g_string_new(NULL);
    if (!ports_fill(&ports, program, error)) return false;
    add_own_arguments(&ports);
    write_body(&ports, form, body);
    if (!arguments_check(&ports.arguments, error)) return false;

    g_autoptr(GString) text = g_string_new(NULL);
    if (form == FORM_LANES) {
        if (!write_with_lanes(program, &ports, target.lanes, text, error)) return false;
    } else {
        ir_emit(program, tab_kernel(tab), form, text);
        write_head(&ports, text);
    }
    ADD(text, " {\n%s}\n", body->str);
    *code = (TabCode){form, kernel_text(&ports, form), g_string_free(g_steal_pointer(&text), false),
                      g_strdup(ports.warnings->str), ports.has_samplers};
    return true;
}

char *tab_code_conditions(const Job *job, TabKind tab, ShaderTarget target) {
    const PictureOptions *options = &job->picture;
    GString *text = g_string_new(NULL);
    ADD(text, "tab %d %d %d %d %d %d %d %d %d\n", tab, options->is_export,
        wiring_stores_bottom_first(options), target.is_gpu, target.has_shuffles, target.lanes,
        job_shows_clock(job), job_knows_click(job), tab == TAB_SOUND ? options->sound_first_sample : 0);
    for (guint i = 0; i < options->passes->len; i++)
        ADD(text, "%s\n", ((PassSpec *)options->passes->pdata[i])->name);
    for (guint i = 0; i < job->command.sweeps->len; i++)
        ADD(text, "%s\n", (char *)job->command.sweeps->pdata[i]);
    for (guint i = 0; i < options->settings->len; i++) {
        const char *name = ((Setting *)options->settings->pdata[i])->name;
        Channel channel = channel_named(options, TAB_IMAGE, name);
        ADD(text, "%s %d %d %d %d %d %d\n", name, channel.source, channel.tab, channel.kind, channel.filter,
            channel.wrap, channel.plays);
    }
    return g_string_free(text, false);
}

void tab_code_clear(TabCode *code) {
    g_free(code->kernel);
    g_free(code->code);
    g_free(code->warnings);
}
