#include "options/parsers.h"

#include "base/file.h"
#include "options/attribute.h"
#include "options/declare.h"
#include "options/launcher.h"
#include "options/parse.h"

#include <glob.h>
#include <string.h>

static void *field(Job *job, OptionUse use) {
    return (char *)job + use.option->field;
}

static bool parse_switch(OptionUse use, bool *is_on, Error *error) {
    bool off = g_strcmp0(use.value, "no") == 0;
    if (use.value && !off && !g_str_equal(use.value, "yes"))
        return fail(error, STATUS_USAGE, "'%s' is not yes or no; this option needs no value", use.value);
    *is_on = !off;
    return true;
}

bool option_switch(Job *job, OptionUse use, Error *error) {
    return parse_switch(use, field(job, use), error);
}

bool option_lanes(Job *job, OptionUse use, Error *error) {
    bool is_on = false;
    if (!parse_switch(use, &is_on, error)) return false;
    job->picture.lanes = is_on ? LANES_YES : LANES_NO;
    return true;
}

bool option_text(Job *job, OptionUse use, Error *error G_GNUC_UNUSED) {
    char **text = field(job, use);
    g_free(*text);
    *text = g_strdup(use.value);
    return true;
}

bool option_list(Job *job, OptionUse use, Error *error G_GNUC_UNUSED) {
    g_ptr_array_add(*(GPtrArray **)field(job, use), g_strdup(use.value));
    return true;
}

bool option_choice(Job *job, OptionUse use, Error *error) {
    return parse_choice(use.value, use.option->value_name, field(job, use), error);
}

bool option_int(Job *job, OptionUse use, Error *error) {
    return parse_int(use.value, (int)use.option->low, (int)use.option->high, field(job, use), error);
}

bool option_real(Job *job, OptionUse use, Error *error) {
    return parse_real(use.value, use.option->low, use.option->high, field(job, use), error);
}

// "2400x" or "x1350".
static bool take_one_side(Job *job, const char *text, Error *error) {
    bool is_height = g_ascii_tolower(*text) == 'x';
    g_autofree char *digits = g_strndup(text + is_height, strlen(text) - 1);
    int side = 0;
    if (!parse_int(digits, 1, JOB_MAX_SIDE, &side, error))
        return fail(error, STATUS_USAGE,
                    "'%s' is not a size; write 64x48, 64x or x48, with sides from 1 to %d", text,
                    JOB_MAX_SIDE);
    if (!job->picture.keeps_proportions || (job->picture.width && job->picture.height)) {
        job->picture.width_before = job->picture.width;
        job->picture.height_before = job->picture.height;
    }
    job->picture.keeps_proportions = true;
    job->picture.width = is_height ? 0 : side;
    job->picture.height = is_height ? side : 0;
    return true;
}

bool option_size(Job *job, OptionUse use, Error *error) {
    if (g_ascii_tolower(*use.value) == 'x' || g_ascii_tolower(use.value[strlen(use.value) - 1]) == 'x')
        return take_one_side(job, use.value, error);
    Extent size;
    if (!parse_extent(use.value, 2, 2, &size, error)) return false;
    if (MAX(size.axes[0], size.axes[1]) > JOB_MAX_SIDE)
        return fail(error, STATUS_USAGE, "'%s' is too large; the limit is %d a side", use.value,
                    JOB_MAX_SIDE);
    job->picture.width = (int)size.axes[0];
    job->picture.height = (int)size.axes[1];
    return true;
}

bool option_local(Job *job, OptionUse use, Error *error) {
    return parse_extent(use.value, 1, 3, &job->picture.local, error);
}

// Each becomes one line in front of the source, which it must not be able to leave.
bool option_define(Job *job, OptionUse use, Error *error) {
    g_autofree char *name = g_strndup(use.value, strcspn(use.value, "=("));
    if (!is_identifier(name))
        return fail(error, STATUS_USAGE, "'%s' does not start with a macro's name; write NAME or NAME=VALUE",
                    use.value);
    g_autofree char *text = g_strchomp(g_strdup(use.value));
    const char *comment = g_strrstr(text, "/*");
    if (strpbrk(text, "\r\n") || g_str_has_suffix(text, "\\") || (comment && !strstr(comment + 2, "*/")))
        return fail(
            error, STATUS_USAGE,
            "the value of %s runs past its line; remove the line break, final backslash or open comment",
            name);
    g_ptr_array_add(job->picture.defines, g_steal_pointer(&text));
    return true;
}

// -D and -I are taken out, because includes are resolved here and drivers split options at spaces.
bool option_compiler(Job *job, OptionUse use, Error *error) {
    g_auto(GStrv) words = parse_words(use.value, error);
    if (!words) return false;
    for (char **word = words; *word; word++) {
        bool is_define = g_str_has_prefix(*word, "-D");
        if (use.origin.file && !is_define && !compiler_option_is_safe(*word))
            return fail(
                error, STATUS_USAGE,
                "a pragma may pass only -D, -w, -Werror and -cl-... to the compiler; give '%s' on the "
                "command line",
                *word);
        if (!is_define && !g_str_has_prefix(*word, "-I")) {
            g_ptr_array_add(job->picture.compiler_options, g_strdup(*word));
            continue;
        }
        use.value = (*word)[2] || !word[1] ? *word + 2 : *++word;
        if (!is_define)
            g_ptr_array_add(job->picture.include_folders, g_strdup(use.value));
        else if (!option_define(job, use, error))
            return false;
    }
    return true;
}

static bool set_frames(Job *job, OptionUse use, int first, int end) {
    job->picture.first_frame = first;
    job->picture.end_frame = end;
    job->picture.duration_seconds = 0;
    job->picture.frames_are_given = true;
    job->picture.frames_from_pragma = use.origin.file != NULL;
    return true;
}

bool option_frames(Job *job, OptionUse use, Error *error) {
    int span[2] = {0};
    if (strchr(use.value, ':') ? !parse_pair(use.value, ':', "A:B", span, error)
                               : !parse_int(use.value, 1, JOB_MAX_COUNT, &span[1], error))
        return false;
    if (span[1] <= span[0])
        return fail(error, STATUS_USAGE, "'%s' holds no frame; A:B is frames A to B-1, so B must be above A",
                    use.value);
    return set_frames(job, use, span[0], span[1]);
}

bool option_frame(Job *job, OptionUse use, Error *error) {
    int frame = 0;
    return parse_int(use.value, 0, JOB_MAX_COUNT, &frame, error) && set_frames(job, use, frame, frame + 1);
}

bool option_duration(Job *job, OptionUse use, Error *error) {
    return set_frames(job, use, 0, 1) &&
           parse_real(use.value, 1e-6, 1e9, &job->picture.duration_seconds, error);
}

bool option_fps(Job *job, OptionUse use, Error *error) {
    job->picture.fps_is_given = true;
    return parse_real(use.value, JOB_MIN_FPS, JOB_MAX_FPS, &job->picture.fps, error);
}

bool option_seed(Job *job, OptionUse use, Error *error) {
    int64_t seed = 0;
    if (!parse_integer(use.value, 0, UINT32_MAX, &seed, error)) return false;
    job->picture.seed = (uint32_t)seed;
    return true;
}

bool option_exposure(Job *job, OptionUse use, Error *error) {
    job->outputs.exposure_is_given = true;
    return parse_real(use.value, -JOB_MAX_EXPOSURE_STOPS, JOB_MAX_EXPOSURE_STOPS,
                      &job->outputs.exposure_stops, error);
}

bool option_window(Job *job, OptionUse use G_GNUC_UNUSED, Error *error G_GNUC_UNUSED) {
    job->command.window = job->command.watch = true;
    return true;
}

bool option_serve(Job *job, OptionUse use, Error *error) {
    job->command.serve = job->command.watch = true;
    return !use.value || parse_int(use.value, 0, UINT16_MAX, &job->command.port, error);
}

bool option_probe(Job *job, OptionUse use, Error *error) {
    int pixel[2];
    job->command.hunt = g_ascii_strcasecmp(use.value, "nan") == 0 ? HUNT_NAN : HUNT_NONE;
    if (g_str_equal(use.value, "brightest")) job->command.hunt = HUNT_BRIGHTEST;
    job->command.probe = job->command.hunt == HUNT_NONE;
    if (!job->command.probe) return true;
    if (!parse_pair(use.value, ',', "X,Y", pixel, error)) {
        error_append(error, ", or nan or brightest");
        return false;
    }
    job->command.probe_x = pixel[0];
    job->command.probe_y = pixel[1];
    return true;
}

bool option_sample(Job *job, OptionUse use, Error *error) {
    job->picture.takes_lone_sample = true;
    return parse_int(use.value, 0, JOB_MAX_COUNT - 1, &job->picture.lone_sample, error);
}

bool option_shard(Job *job, OptionUse use, Error *error) {
    g_autofree char *text = g_str_equal(use.value, "auto") ? launcher_shard(error) : g_strdup(use.value);
    if (!text) return false;
    int share[2];
    if (!parse_pair(text, '/', "I/N", share, error)) return false;
    if (share[0] >= share[1])
        return fail(error, STATUS_USAGE, "'%s' is no share; I counts from 0 and stays below N", text);
    job->outputs.shard = share[0];
    job->outputs.shard_count = share[1];
    return true;
}

bool option_quality(Job *job, OptionUse use, Error *error) {
    job->outputs.quality_from_pragma = use.origin.file != NULL;
    return parse_int(use.value, 1, 100, &job->outputs.quality, error);
}

bool option_audio(Job *job, OptionUse use, Error *error G_GNUC_UNUSED) {
    bool is_silent = g_str_equal(use.value, "no");
    job->outputs.audio_from_pragma = use.origin.file != NULL;
    replace_text(&job->outputs.audio, file_beside(is_silent ? NULL : use.origin.file, use.value));
    return true;
}

// "NAME=FILE [mean]". The file is the rest of the text, spaces and all.
static bool add_buffer_file(GPtrArray *list, const char *text) {
    size_t name_length = strcspn(text, "=");
    g_autofree char *name = g_strndup(text, name_length);
    if (!is_setting_name(name) || !text[name_length] || !text[name_length + 1]) return false;

    const char *rest = text + name_length + 1;
    BufferFile file = {g_steal_pointer(&name), .mean = g_str_has_suffix(rest, " mean")};
    file.path = file.mean ? g_strchomp(g_strndup(rest, strlen(rest) - strlen(" mean"))) : g_strdup(rest);
    g_ptr_array_add(list, g_memdup2(&file, sizeof file));
    return true;
}

bool option_save(Job *job, OptionUse use, Error *error) {
    return add_buffer_file(job->outputs.saves, use.value) ||
           fail(error, STATUS_USAGE, "'%s' is not of the form NAME=FILE; write, say, bins=histogram.npy",
                use.value);
}

// A reference picture may have a name such as zoom=2.png or zoom=2.npy.
bool option_expect(Job *job, OptionUse use, Error *error) {
    bool names_array = g_regex_match_simple("\\.npy( +mean)?$", use.value, G_REGEX_RAW | G_REGEX_CASELESS, 0);
    g_autofree char *start = g_strndup(use.value, strcspn(use.value, "%"));
    g_autofree char *pattern = g_strconcat(start, "*", NULL);
    glob_t files;
    bool names_file = glob(pattern, GLOB_NOSORT, NULL, &files) == 0;
    globfree(&files);
    if (names_array && !names_file && add_buffer_file(job->command.expected_buffers, use.value)) return true;
    return option_text(job, use, error);
}

bool option_tolerance(Job *job, OptionUse use, Error *error) {
    job->command.tolerance_is_given = true;
    return parse_real(use.value, 0, 1e9, &job->command.tolerance_levels, error);
}

bool option_each(Job *job, OptionUse use, Error *error) {
    if (job->command.each)
        return fail(error, STATUS_USAGE, "it is given twice; give the other input with --set");
    job->command.each = g_strstrip(g_strndup(use.value, strcspn(use.value, "=")));
    return declare_set(job, use, error);
}
