#include "engine/build.h"

#include "base/clock.h"
#include "cl/device.h"
#include "source/diagnostics.h"
#include "source/program_text.h"
#include "source/regions.h"
#include "widen/originals.h"

#include <string.h>

static void add_diagnostics(Build *build, const char *log, bool failed) {
    g_autofree char *text = diagnostics_from_log(log, build->source, build->prelude_lines, failed);
    g_string_append(build->diagnostics, text);
}

// With an outline, the program gets its signatures.
static Program *compile(Build *build, const Source *source, const char *before, const char *after,
                        const Outline *outline, Error *error) {
    double started = clock_seconds();
    bool on_gpu = device_info(build->device)->kind == DEVICE_GPU;
    g_auto(ProgramText) text = program_text(build->options, source, on_gpu, before, after);
    g_autofree char *log = NULL;
    Program *program = program_build(
        build->device, (ProgramSource){text.text, text.options, build->source, outline}, &log, error);
    build->prelude_lines = text.prelude_lines;
    build->has_compiled |= program && program->is_new;
    build->seconds += clock_seconds() - started;
    if (!program && log && *log) {
        add_diagnostics(build, log, true);
        if (error->status == STATUS_BUILD)
            error_set(error, STATUS_BUILD, "%s does not build", build->options->source);
        if (error->status == STATUS_BUILD && build->options->is_shader)
            error_append(error,
                         " on this device, although it is valid GLSL; try another with -d%s, or see with "
                         "--emit-cl what the driver was given",
                         device_info(build->device)->lanes ? " or --lanes=no" : "");
        else if (error->status == STATUS_BUILD && strstr(build->source->text->str, "void mainImage"))
            error_append(error, "; to run Shadertoy's GLSL as it is, name the file .glsl");
    }
    return program;
}

bool build_wants_lanes(const Build *build) {
    return build->options->lanes == LANES_YES && !build->options->is_shader &&
           device_info(build->device)->lanes > 0;
}

Widened build_widen(const Build *build) {
    g_autofree char *query = regions_query(build->source);
    g_auto(ProgramText) text = program_text(build->options, build->source, false, NULL, query);
    return widen_program(text.text, text.options, device_info(build->device)->lanes,
                         device_uses_cache(build->device));
}

// The kernels with lanes join the user's program, because a driver takes long to start on another.
static Program *compile_with_lanes(Build *build, const char *query, Error *error) {
    const Outline *outline = study_outline(build->study);
    double started = clock_seconds();
    build->lanes = build_widen(build);
    build->seconds += clock_seconds() - started;
    g_autoptr(GString) shortened = originals_shortened(build->source->text, outline, build->lanes.text);
    Source source = *build->source;
    source.text = shortened;
    Program *program = compile(build, &source, build->lanes.text, query, outline, error);
    bool is_settled = program ? program->signatures.mispredicted->len == 0 : error->status != STATUS_BUILD;
    if (is_settled || !*build->lanes.text) return program;
    widened_clear(&build->lanes);
    build->lanes = widened_none(program ? WIDEN_DEPENDS_ON_DEVICE : "the driver cannot build it with them");
    g_string_truncate(build->diagnostics, 0);
    return compile(build, build->source, NULL, query, outline, error);
}

bool build_program(Build *build, Error *error) {
    build->diagnostics = g_string_new(NULL);
    g_autofree char *query = regions_query(build->source);
    Program *program = build_wants_lanes(build)
                           ? compile_with_lanes(build, query, error)
                           : compile(build, build->source, NULL, query, study_outline(build->study), error);
    if (!program) return false;
    build->program = program_ref(program);
    add_diagnostics(build, program->log, false);
    const GArray *mispredicted = program->signatures.mispredicted;
    if (mispredicted->len == 0) return true;
    if (!regions_check(build->source, mispredicted, error)) return false;
    study_free(build->study);
    build->study = study_new(build->source, build->options, mispredicted, error);
    return build->study != NULL;
}

Program *build_variant(Build *build, const char *before, const char *after, Error *error) {
    return compile(build, build->source, before, after, NULL, error);
}

void build_clear(Build *build) {
    g_clear_pointer(&build->program, program_unref);
    widened_clear(&build->lanes);
    g_clear_pointer(&build->study, study_free);
    if (build->diagnostics) g_string_free(g_steal_pointer(&build->diagnostics), true);
}
