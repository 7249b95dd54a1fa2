#include "run/files_read.h"

#include "base/file.h"
#include "plan/texture_input.h"
#include "plan/value.h"
#include "sink/destinations.h"

#include <string.h>

static void add_other_faces(GPtrArray *paths, const Resource *resource) {
    for (int face = 1; resource_texture_shape(resource) == SHAPE_CUBE && face < CUBE_FACES; face++) {
        g_autofree char *path = cube_face_path(resource->path, face);
        g_ptr_array_add(paths, (char *)g_intern_string(path)); // the list owns nothing
    }
}

static void add_files_of_plan(GPtrArray *paths, const Plan *plan) {
    FOR_EACH_RESOURCE (resource, plan) add_other_faces(paths, resource);
    FOR_EACH_STEP (step, plan) {
        FOR_EACH_BINDING (binding, step) {
            char *path = binding->resource ? binding->resource->path : binding->path;
            if (path) g_ptr_array_add(paths, path);
        }
    }
    g_autoptr(GPtrArray) indirect = plan_indirect_parameters(plan);
    for (guint i = 0; i < indirect->len; i++) {
        char *path = ((Binding *)indirect->pdata[i])->path;
        if (path) g_ptr_array_add(paths, path);
    }
}

static GPtrArray *files_read(const Run *run) {
    const GPtrArray *sources = run->session->source->files;
    GPtrArray *paths = g_ptr_array_new();
    g_ptr_array_add(paths, run->session->flags->picture.source);
    for (guint i = 1; i < sources->len; i++) {
        SourceFile *included = sources->pdata[i];
        if (included->on_disk) g_ptr_array_add(paths, included->path);
    }
    g_ptr_array_extend(paths, run->job->picture.presets, NULL, NULL);
    g_ptr_array_extend(paths, run->session->side_files, NULL, NULL);
    char *audio = run->job->outputs.audio;
    if (audio && !g_str_equal(audio, "no")) g_ptr_array_add(paths, audio);
    if (run->plan) add_files_of_plan(paths, run->plan);
    return paths;
}

static void append_path(GString *list, const char *path) {
    g_string_append_len(list, path, (gssize)strlen(path) + 1);
}

// Planning has failed, and any value may name the file that caused it.
static void append_possible_inputs(GString *list, const PictureOptions *options) {
    for (guint i = 0; i < options->settings->len; i++) {
        g_autofree char *path = setting_as_path(options->settings->pdata[i]);
        if (!path) continue;
        if (g_file_test(path, G_FILE_TEST_IS_REGULAR) || g_str_equal(file_extension(path), "json"))
            append_path(list, path);
    }
}

void files_read_send(Run *run) {
    g_autoptr(GPtrArray) paths = files_read(run);
    g_ptr_array_extend(paths, run->session->source->missing, NULL, NULL);
    g_autoptr(GString) list = g_string_new(NULL);
    for (guint i = 0; i < paths->len; i++) append_path(list, paths->pdata[i]);
    if (!run->plan) append_possible_inputs(list, &run->job->picture);
    run_send(run, MESSAGE_FILES, (Span){list->str, list->len});
}

bool files_read_protect(const Run *run, Error *error) {
    g_autoptr(GPtrArray) paths = files_read(run);
    for (guint i = 0; i < paths->len; i++)
        if (!refuse_overwriting_input(run->job, paths->pdata[i], error)) return false;
    return true;
}
