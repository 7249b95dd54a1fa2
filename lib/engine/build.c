#include "engine/build.h"

#include "base/clock.h"
#include "source/diagnostics.h"
#include "source/program_text.h"
#include "source/regions.h"

#include <string.h>

static void add_diagnostics(Build *build, const char *log, bool failed) {
    g_autofree char *text = diagnostics_from_log(log, build->source, build->prelude_lines, failed);
    g_string_append(build->diagnostics, text);
}

// With an outline, the program gets its signatures.
static Program *compile(Build *build, const char *before, const char *after, const Outline *outline,
                        Error *error) {
    double started = clock_seconds();
    bool on_gpu = device_info(build->device)->kind == DEVICE_GPU;
    g_auto(ProgramText) text = program_text(build->options, build->source, on_gpu, before, after);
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
                         " on this device, although it is valid GLSL; try another with -d, or see with "
                         "--emit-cl what the driver was given");
        else if (error->status == STATUS_BUILD && strstr(build->source->text->str, "void mainImage"))
            error_append(error, "; to run Shadertoy's GLSL as it is, name the file .glsl");
    }
    return program;
}

bool build_program(Build *build, Error *error) {
    build->diagnostics = g_string_new(NULL);
    g_autofree char *query = regions_query(build->source);
    Program *program = compile(build, NULL, query, study_outline(build->study), error);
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
    return compile(build, before, after, NULL, error);
}

void build_clear(Build *build) {
    g_clear_pointer(&build->program, program_unref);
    g_clear_pointer(&build->study, study_free);
    if (build->diagnostics) g_string_free(g_steal_pointer(&build->diagnostics), true);
}
