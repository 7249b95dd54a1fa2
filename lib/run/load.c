#include "run/load.h"

#include "base/file.h"
#include "codec/codec.h"
#include "options/language.h"
#include "options/words.h"
#include "plan/recipe.h"
#include "run/frame_span.h"
#include "run/sound_span.h"
#include "shader/shader.h"
#include "sink/checkpoint.h"

#include <string.h>

bool job_apply_pragmas(Job *job, const Source *source, Error *error) {
    for (guint i = 0; i < source->pragmas->len; i++) {
        const Pragma *pragma = &g_array_index(source->pragmas, Pragma, i);
        Origin origin = {pragma->place.file->path, pragma->place.line};
        if (pragma->is_unsure)
            return fail(error, STATUS_USAGE,
                        "%s:%d: pragmas are read before the compiler runs, so the #if around this one cannot "
                        "be settled: it depends on the device; move it out, or test a macro of your own",
                        origin.file, origin.line);
        if (!job_apply_pragma(job, pragma->text, origin, error)) return false;
    }
    return true;
}

static bool read_source(const Job *flags, Job *job, Source *source, Error *error) {
    if (language_of(flags->picture.source) != LANGUAGE_OPENCL) return shader_read(flags, job, source, error);
    bool is_stdin = g_str_equal(flags->picture.source, "-");
    char *text = file_read_text(flags->picture.source, SOURCE_MAX_BYTES, error);
    if (!text) {
        if (g_ascii_strcasecmp(file_extension(flags->picture.source), "png") == 0)
            error_append(
                error, " (the source comes first, then the output; to run a PNG's own source use --replay)");
        return false;
    }
    source_add_file(source, is_stdin ? "<stdin>" : flags->picture.source, text)->on_disk = !is_stdin;
    if (!source_join(source, &flags->picture, error)) return false;
    return job_apply_pragmas(job, source, error);
}

// `from_file` has only what the pragmas or the recipe say.
static LoneSide find_lone_side(const Job *flags, const Job *from_file) {
    if (flags->picture.keeps_proportions || !from_file->picture.width || !from_file->picture.height)
        return LONE_SIDE_NONE;
    if (flags->picture.width && !flags->picture.height && flags->picture.width != from_file->picture.width)
        return LONE_SIDE_WIDTH;
    if (flags->picture.height && !flags->picture.width && flags->picture.height != from_file->picture.height)
        return LONE_SIDE_HEIGHT;
    return LONE_SIDE_NONE;
}

static char *stored_recipe(const Job *flags, const char *path, Error *error) {
    if (!flags->command.merge) {
        g_autoptr(GBytes) picture = file_map(path, error);
        return picture ? decode_recipe(picture, path, error) : NULL;
    }
    g_auto(Checkpoint) part = {0};
    if (!checkpoint_load(path, &part, error)) return NULL;
    return part.recipe ? g_steal_pointer(&part.recipe) : g_strdup("");
}

static bool read_recipe(const Job *flags, Job *job, Source *source, Error *error) {
    const char *path = flags->picture.source;
    g_autofree char *recipe = stored_recipe(flags, path, error);
    if (!recipe || !recipe_apply(recipe, path, job, source, error)) return false;
    return job->picture.is_shader ? shader_read_given_tabs(flags, job, source, error)
                                  : source_join_stored(source, &job->picture, &flags->picture, error);
}

static bool load(const Job *flags, char *const *words, bool read_presets, Job *job, Source *source,
                 Error *error) {
    bool has_recipe = flags->command.replay || flags->command.merge;
    if (!(has_recipe ? read_recipe(flags, job, source, error) : read_source(flags, job, source, error)))
        return false;
    // Whichever limit of samples is reached first ends a render, so the file's would beat the command line's.
    if (picture_samples_are_open_ended(&flags->picture)) job->picture.samples = 0;
    if (flags->picture.samples) job->picture.noise = job->picture.budget_seconds = 0;
    // Under Oclgrind a pragma's --aa would only cost time.
    if (flags->command.check) job->picture.aa = 1;
    job->picture.lone_side = find_lone_side(flags, job);
    return job_apply_words(job, words, read_presets, error);
}

static bool check_language(const Job *job, Error *error) {
    const PictureOptions *picture = &job->picture;
    bool is_export = !job->command.replay && language_of(picture->source) == LANGUAGE_EXPORT;
    if (picture->is_shader && job->command.check)
        return fail(
            error, STATUS_USAGE,
            "%s: --check is for OpenCL kernels, since a shader can neither overrun, race nor read what "
            "is unset; to be told of NaNs, use --strict",
            picture->source);
    if (!picture->is_shader && picture->tabs->len > 0)
        return fail(error, STATUS_USAGE,
                    "%s: only a shader has tabs, and %s is OpenCL C; use a pass, or name the file .glsl",
                    ((TabSpec *)picture->tabs->pdata[0])->origin, picture->source);
    if (picture->media_folder && !is_export)
        return fail(error, STATUS_USAGE,
                    "--media is for an export, and %s is none; name its files with -s NAME=FILE",
                    picture->source);
    return is_export || !picture->shader_id ||
           fail(error, STATUS_USAGE,
                "--shader: '%s' would choose a shader of an export, and %s is none; for a tab, write, say, "
                "--shader A=%s",
                picture->shader_id, picture->source, picture->shader_id);
}

bool job_load(const Job *flags, char *const *words, Job **job, Source **source, Error *error) {
    *job = job_new();
    *source = source_new();
    return load(flags, words, true, *job, *source, error) && check_language(*job, error) &&
           frame_span_settle(*job, error) && sound_span_settle(*job, error) &&
           (!(*job)->picture.is_shader || shader_wire(*job, *source, error));
}

bool job_load_source(const Job *flags, char *const *words, Job **job, Source **source, Error *error) {
    *job = job_new();
    *source = source_new();
    return load(flags, words, false, *job, *source, error);
}
