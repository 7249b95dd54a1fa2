#include "job/load.h"

#include "base/file.h"
#include "job/recipe.h"

#include <string.h>

static bool read_source(const Job *flags, Job *job, Source *source, Error *error) {
    bool is_stdin = g_str_equal(flags->source, "-");
    char *text = file_read_text(flags->source, SOURCE_MAX_BYTES, error);
    if (!text) {
        if (g_ascii_strcasecmp(file_extension(flags->source), "png") == 0)
            error_append(
                error, " (the source comes first, then the output; to run a PNG's own source use --replay)");
        return false;
    }
    source_add_file(source, is_stdin ? "<stdin>" : flags->source, text)->on_disk = !is_stdin;
    if (!source_join(source, flags, error)) return false;
    for (guint i = 0; i < source->pragmas->len; i++) {
        const Pragma *pragma = &g_array_index(source->pragmas, Pragma, i);
        if (!job_apply_pragma(job, pragma->text, (Origin){pragma->place.file->path, pragma->place.line},
                              error))
            return false;
    }
    return true;
}

bool job_load(const Job *flags, char *const *words, const char *recipe, Job **job, Source **source,
              Error *error) {
    *job = job_new();
    *source = source_new();
    bool ok = recipe ? recipe_apply(recipe, flags->replay, *job, *source, error)
                     : read_source(flags, *job, *source, error);
    return ok && job_apply_words(*job, words, true, error);
}
