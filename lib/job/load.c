#include "job/load.h"

#include "base/file.h"
#include "job/recipe.h"

#include <string.h>

bool job_apply_pragmas(Job *job, const Source *source, Error *error) {
    for (guint i = 0; i < source->pragmas->len; i++) {
        const Pragma *pragma = &g_array_index(source->pragmas, Pragma, i);
        Origin origin = {pragma->place.file->path, pragma->place.line};
        if (pragma->is_unsure)
            return fail(error, STATUS_USAGE,
                        "%s:%d: pragmas are read before the compiler runs, so the #if around this one cannot "
                        "be settled; move it out, or test a macro of your own with #ifdef",
                        origin.file, origin.line);
        if (!job_apply_pragma(job, pragma->text, origin, error)) return false;
    }
    return true;
}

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
    return job_apply_pragmas(job, source, error);
}

// `from_file` has only what the pragmas or the recipe say.
static LoneSide find_lone_side(const Job *flags, const Job *from_file) {
    if (flags->keeps_proportions || !from_file->width || !from_file->height) return LONE_SIDE_NONE;
    if (flags->width && !flags->height && flags->width != from_file->width) return LONE_SIDE_WIDTH;
    if (flags->height && !flags->width && flags->height != from_file->height) return LONE_SIDE_HEIGHT;
    return LONE_SIDE_NONE;
}

bool job_load(const Job *flags, char *const *words, const char *recipe, Job **job, Source **source,
              Error *error) {
    *job = job_new();
    *source = source_new();
    bool ok = recipe ? recipe_apply(recipe, flags->replay, *job, *source, error)
                     : read_source(flags, *job, *source, error);
    // Whichever limit of samples is reached first ends a render, so the file's would beat the command line's.
    if (job_samples_are_open_ended(flags)) (*job)->samples = 0;
    if (flags->samples) (*job)->noise = (*job)->budget_seconds = 0;
    if (ok) (*job)->lone_side = find_lone_side(flags, *job);
    return ok && job_apply_words(*job, words, true, error);
}
