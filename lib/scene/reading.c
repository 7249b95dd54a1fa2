#include "scene/reading.h"

#include "base/file.h"

#include <string.h>

#define MAX_WARNING_BYTES 4000

static void note_side_file(const Reading *reading, const char *path) {
    GPtrArray *paths = reading->options.side_files;
    if (paths && !g_ptr_array_find_with_equal_func(paths, path, g_str_equal, NULL))
        g_ptr_array_add(paths, g_strdup(path));
}

GBytes *reading_side_file(Reading *reading, const char *path, Error *error) {
    GBytes *content = g_hash_table_lookup(reading->side_contents, path);
    if (content) return content;
    note_side_file(reading, path);
    // A file from elsewhere could name a device or a pipe, which would never end.
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR)) {
        error_set(error, STATUS_USAGE, "it needs the file %s, which is missing; copy that there", path);
        return NULL;
    }
    content = file_map(path, error);
    if (!content) return NULL;
    g_hash_table_insert(reading->side_contents, g_strdup(path), content);
    Hash *hash = &reading->scene->hash;
    if (reading->options.wants_hash)
        *hash = hash_spans((Span[]){{hash->text, HASH_DIGITS}, span_of(content)}, 2);
    return content;
}

bool reading_do_without(Reading *reading, const char *what, const char *path, Error *error) {
    note_side_file(reading, path);
    if (!reading->options.allows_stand_in)
        return fail(error, STATUS_USAGE,
                    "its %s %s is missing; copy that there, or do without, as in -s 'mesh=FILE stand-in'",
                    what, path);
    reading_warn(reading, "its %s %s is missing, and plain colour stands in", what, path);
    return true;
}

// NULL if the folder has no such file, in any case.
static char *find_in_folder_of(const char *neighbour, const char *name) {
    g_autofree char *folder = g_path_get_dirname(neighbour);
    g_autofree char *exact = file_beside(neighbour, name);
    if (g_file_test(exact, G_FILE_TEST_EXISTS)) return g_steal_pointer(&exact);
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    for (const char *found; listing && (found = g_dir_read_name(listing));)
        if (g_ascii_strcasecmp(found, name) == 0) return file_beside(neighbour, found);
    return NULL;
}

char *reading_find_file(const char *beside, const char *name) {
    const size_t length = strlen(name);
    const bool is_quoted = length > 2 && name[0] == '"' && name[length - 1] == '"';
    g_autofree char *bare = is_quoted ? g_strndup(name + 1, length - 2) : g_strdup(name);
    g_autofree char *path = file_beside(beside, g_strdelimit(bare, "\\", '/'));
    g_autofree char *last_part = g_path_get_basename(path);
    char *found = find_in_folder_of(path, last_part);
    if (!found) found = find_in_folder_of(beside, last_part);
    return found ? found : g_steal_pointer(&path);
}

bool reading_add_texture(Reading *reading, const char *path, TextureUse use, float *number, Error *error) {
    GBytes *content = NULL;
    if (reading->options.detail == DETAIL_TEXTURES) {
        if (!g_file_test(path, G_FILE_TEST_EXISTS))
            return reading_do_without(reading, "texture", path, error);
        content = reading_side_file(reading, path, error);
        if (!content) return false;
    }
    *number = (float)texture_set_add(reading->textures, path, content, use);
    return true;
}

bool reading_pack_textures(Reading *reading, Error *error) {
    if (reading->options.detail < DETAIL_TEXTURES) return true;
    reading->scene->textures = texture_set_pack(reading->textures, error);
    return reading->scene->textures != NULL;
}

void reading_warn(Reading *reading, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    GString *warnings = reading->scene->warnings;
    if (warnings->len < MAX_WARNING_BYTES && !strstr(warnings->str, text))
        g_string_append_printf(warnings, "%s%s: %s", warnings->len ? "\n" : "", reading->path, text);
}

SceneMaterial reading_plain_material(const Reading *reading) {
    const float grey = reading->scene->colors->len > 0 ? 1 : 0.8f;
    return (SceneMaterial){.color = {grey, grey, grey},
                           .opacity = 1,
                           .cutoff = -1,
                           .roughness = 0.5f,
                           .ior = 1.5f,
                           .normal_scale = 1,
                           .color_texture = -1,
                           .emission_texture = -1,
                           .metalness_texture = -1,
                           .roughness_texture = -1,
                           .transmission_texture = -1,
                           .normal_texture = -1};
}
