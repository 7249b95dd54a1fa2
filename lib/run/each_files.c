#include "run/each_files.h"

#include "base/file.h"
#include "run/warn.h"
#include "scene/mesh_file.h"
#include "sink/destination.h"

#include <glob.h>
#include <string.h>

static bool is_picture_or_video(const char *path) {
    return decode_knows_extension(path) || video_can_read(path);
}

static int by_path(const void *a, const void *b) {
    return strcmp(*(char *const *)a, *(char *const *)b);
}

static GPtrArray *paths_that(const GPtrArray *paths, bool (*is_wanted)(const char *)) {
    GPtrArray *wanted = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < paths->len; i++)
        if (is_wanted(paths->pdata[i])) g_ptr_array_add(wanted, g_strdup(paths->pdata[i]));
    return wanted;
}

static bool is_no_picture(const char *path) {
    return !is_picture_or_video(path);
}

// A folder of photos also holds notes and sidecar files, and a folder of meshes their materials and textures.
static GPtrArray *choose_in_folder(Run *run, const char *folder, GPtrArray *paths) {
    g_autoptr(GPtrArray) pictures = paths_that(paths, is_picture_or_video);
    g_autoptr(GPtrArray) meshes = paths_that(paths, scene_can_read);
    if (meshes->len > 0 && (pictures->len == 0 || g_str_equal(run->job->command.each, "mesh"))) {
        if (meshes->len < paths->len) run_note(run, "--each takes only the meshes of %s", folder);
        return g_steal_pointer(&meshes);
    }
    g_autoptr(GPtrArray) others = paths_that(paths, is_no_picture);
    if (others->len == 0 || pictures->len == 0) return g_ptr_array_ref(paths);
    run_warn(run,
             "--each leaves out %u file%s of %s that runcl does not know as a picture, such as %s; choose "
             "with a pattern such as '*.jpg'",
             others->len, others->len > 1 ? "s" : "", folder, (char *)others->pdata[0]);
    return g_steal_pointer(&pictures);
}

static void add_file(GPtrArray *paths, const char *path) {
    // A bare name could be taken for a number, a buffer or standard input.
    if (!g_file_test(path, G_FILE_TEST_IS_DIR))
        g_ptr_array_add(paths,
                        g_strconcat(strchr(path, '/') || *file_extension(path) ? "" : "./", path, NULL));
}

static bool add_folder(GPtrArray *paths, const char *folder, Error *error) {
    g_autoptr(GError) problem = NULL;
    g_autoptr(GDir) listing = g_dir_open(folder, 0, &problem);
    if (!listing) return fail(error, STATUS_USAGE, "--each: %s; check its permissions", problem->message);
    for (const char *name; (name = g_dir_read_name(listing));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        if (*name != '.') add_file(paths, path);
    }
    return true;
}

static void add_matches(GPtrArray *paths, const char *pattern) {
    glob_t matches = {0};
    glob(pattern, GLOB_NOSORT | GLOB_BRACE | GLOB_TILDE, NULL, &matches);
    for (size_t i = 0; i < matches.gl_pathc; i++) add_file(paths, matches.gl_pathv[i]);
    globfree(&matches);
}

GPtrArray *each_files_list(Run *run, Error *error) {
    const Setting *setting = picture_setting(&run->job->picture, run->job->command.each);
    if (!g_str_equal(setting->origin, "--each")) {
        error_set(error, STATUS_USAGE, "%s: '%s' gets its files from --each; leave one out", setting->origin,
                  setting->name);
        return NULL;
    }

    const char *pattern = setting->text;
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    bool is_folder = g_file_test(pattern, G_FILE_TEST_IS_DIR);
    if (is_folder && !add_folder(paths, pattern, error)) return NULL;
    if (g_file_test(pattern, G_FILE_TEST_IS_REGULAR))
        add_file(paths, pattern);
    else if (!is_folder)
        add_matches(paths, pattern);
    g_ptr_array_sort(paths, by_path);
    if (paths->len > 0) return is_folder ? choose_in_folder(run, pattern, paths) : g_steal_pointer(&paths);
    error_set(error, STATUS_USAGE,
              "--each: %s %s; name a folder of pictures, or a pattern such as 'photos/*.jpg'", pattern,
              is_folder ? "holds no file" : "matches no file");
    return NULL;
}

// A percent sign in a file's own name would be read as the start of a frame's number.
static char *with_name(NamedOutputs *named, const char *pattern, const char *name) {
    if (!pattern) return NULL;
    g_autoptr(GString) escaped = g_string_new(name);
    g_string_replace(escaped, "%", "%%", 0);
    const char *file = strrchr(pattern, '/') ? strrchr(pattern, '/') + 1 : pattern;
    GString *path = g_string_new_len(pattern, file - pattern);
    g_autoptr(GString) last = g_string_new(file);
    g_string_replace(path, NAME_MARK, name, 0);
    g_string_replace(last, NAME_MARK, escaped->str, 0);
    g_ptr_array_add(named->texts, g_string_free(g_string_append(path, last->str), false));
    return named->texts->pdata[named->texts->len - 1];
}

NamedOutputs named_outputs_new(const OutputOptions *outputs, const char *path) {
    g_autofree char *name = g_path_get_basename(path);
    size_t extension = strlen(file_extension(name));
    if (extension > 0 && extension + 1 < strlen(name)) name[strlen(name) - extension - 1] = 0;

    NamedOutputs named = {*outputs, g_ptr_array_new_with_free_func(g_free)};
    OutputOptions *options = &named.options;
    options->shard = options->shard_count = 0; // the shards have shared out the files
    options->path = with_name(&named, outputs->path, name);
    options->stddev = with_name(&named, outputs->stddev, name);
    options->more_paths = g_ptr_array_new();
    for (guint i = 0; i < outputs->more_paths->len; i++)
        g_ptr_array_add(options->more_paths, with_name(&named, outputs->more_paths->pdata[i], name));
    options->saves = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < outputs->saves->len; i++) {
        BufferFile save = *(BufferFile *)outputs->saves->pdata[i];
        save.path = with_name(&named, save.path, name);
        g_ptr_array_add(options->saves, g_memdup2(&save, sizeof save));
    }
    return named;
}

void named_outputs_clear(NamedOutputs *named) {
    g_ptr_array_unref(named->options.more_paths);
    g_ptr_array_unref(named->options.saves);
    g_ptr_array_unref(named->texts);
}
