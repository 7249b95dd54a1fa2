// source_join(). A pragma's define holds from the top of the source, where it may decide which pragmas count.
// So the files are joined again until the pragmas give what the pass began with.
#include "source/join_pass.h"

#include "source/predefined.h"

// Two settle any source whose defines come before the #if that test them.
#define MAX_PASSES 16

static bool join_until_settled(Source *source, JoinPass pass, Error *error) {
    g_auto(Preamble) assumed = preamble_new();
    pass.from_pragmas = &assumed;
    for (int count = 0; count < MAX_PASSES; count++) {
        g_auto(Preamble) found = preamble_new();
        pass.is_first = count == 0;
        if (!join_pass_run(source, &pass, &found, error)) return false;
        if (preambles_are_equal(&found, &assumed)) return true;
        preamble_clear(&assumed);
        assumed = found;
        found = (Preamble){0};
    }
    const SourceFile *main_file = source->files->pdata[0];
    return fail(error, STATUS_USAGE,
                "%s: its '#pragma runcl define' lines switch one another on and off, since each holds from "
                "the top of the source; move them out of their #if, or write #define",
                main_file->path);
}

bool source_join(Source *source, const PictureOptions *options, Error *error) {
    g_auto(Includer) includer = includer_new(source, options ? options->include_folders : NULL);
    g_auto(Preamble) given = preamble_new();
    if (options) preamble_add(&given, options->defines, options->compiler_options);
    return join_until_settled(source, (JoinPass){&includer, &given, .reads_pragmas = true}, error);
}

bool source_join_stored(Source *source, const PictureOptions *stored, const PictureOptions *flags,
                        Error *error) {
    g_auto(Includer) includer = includer_new(source, NULL);
    g_auto(Preamble) given = preamble_new();
    preamble_add(&given, stored->defines, stored->compiler_options);
    preamble_add(&given, flags->defines, flags->compiler_options);
    return join_until_settled(source, (JoinPass){&includer, &given, .reads_pragmas = false}, error);
}

bool source_join_tab(Source *source, SourceFile *const *files, const PictureOptions *options,
                     bool reads_pragmas, Error *error) {
    g_auto(Includer) includer = includer_new(source, reads_pragmas ? options->include_folders : NULL);
    g_auto(Preamble) given = preamble_new();
    predefined_for_glsl(given.defines);
    preamble_add(&given, options->defines, options->compiler_options);
    return join_until_settled(
        source, (JoinPass){&includer, &given, .reads_pragmas = reads_pragmas, .files = files}, error);
}
