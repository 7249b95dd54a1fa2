#include "scene/reading.h"

#include "base/file.h"

#include <string.h>

#define MAX_WARNING_BYTES 4000

static void note_side_file(const Reading *reading, const char *path) {
    if (reading->options.side_files) g_ptr_array_add(reading->options.side_files, g_strdup(path));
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
        return fail(
            error, STATUS_USAGE,
            "its %s %s is missing; copy that there, or add the word stand-in after the mesh's name to "
            "do without",
            what, path);
    reading_warn(reading, "its %s %s is missing, and plain colour stands in", what, path);
    return true;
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
