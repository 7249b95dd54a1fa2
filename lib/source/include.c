#include "source/include.h"

#include "base/embedded.h"
#include "base/file.h"
#include "base/suggest.h"

#include <stdlib.h>
#include <string.h>

#define LIBRARY_FOLDER "kernels/"

void includer_init(Includer *includer, Source *source, const PictureOptions *options) {
    *includer = (Includer){source, options, g_hash_table_new_full(g_str_hash, g_str_equal, free, NULL),
                           g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free)};
    SourceFile *main_file = source->files->pdata[0];
    char *real = main_file->on_disk ? realpath(main_file->path, NULL) : NULL;
    if (real) g_hash_table_insert(includer->by_path, real, main_file);
    for (guint i = 0; options && i < options->defines->len; i++)
        includer_define(includer, options->defines->pdata[i]);
}

void includer_clear(Includer *includer) {
    g_hash_table_unref(includer->by_path);
    g_hash_table_unref(includer->macros);
}

void includer_define(Includer *includer, const char *definition) {
    size_t length = strcspn(definition, " \t=");
    const char *value = definition + length + strspn(definition + length, " \t=");
    if (*value != '"' && *value != '<') return;
    char *name = g_strndup(definition, length);
    const char *earlier = g_hash_table_lookup(includer->macros, name);
    g_hash_table_insert(includer->macros, name,
                        g_strdup(earlier && !g_str_equal(earlier, value) ? "" : value));
}

static SourceFile *find_in_library(Includer *includer, const char *name, Error *error) {
    g_autofree char *path = g_strdup_printf("<%s>", name);
    SourceFile *file = g_hash_table_lookup(includer->by_path, path);
    if (file) return file;
    g_autofree char *embedded_name = g_strconcat(LIBRARY_FOLDER, name, NULL);
    const char *text = embedded_text(embedded_name);
    if (text) {
        file = source_add_file(includer->source, path, g_strdup(text));
        g_hash_table_insert(includer->by_path, strdup(path), file);
        return file;
    }
    Suggestion suggestion = {.typed = name};
    for (const EmbeddedFile *header = embedded_files; header->name; header++)
        if (g_str_has_prefix(header->name, LIBRARY_FOLDER "runcl/"))
            suggestion_offer(&suggestion, header->name + strlen(LIBRARY_FOLDER));
    error_set(error, STATUS_BUILD, "the kernel library has no %s", path);
    suggestion_append(&suggestion, "", "it has pixel, random, noise, color, sdf, ray, atomic and debug",
                      error);
    return NULL;
}

static SourceFile *read_once(Includer *includer, const char *path, Error *error) {
    g_autofree char *real = realpath(path, NULL);
    SourceFile *file = real ? g_hash_table_lookup(includer->by_path, real) : NULL;
    if (file) return file;
    char *text = file_read_text(path, SOURCE_MAX_BYTES, error);
    if (!text) {
        g_ptr_array_add(includer->source->missing, g_strdup(path));
        return NULL;
    }
    file = source_add_file(includer->source, path, text);
    file->on_disk = true;
    if (real) g_hash_table_insert(includer->by_path, g_steal_pointer(&real), file);
    return file;
}

// Looks beside the including file and in each -I folder: in that order for "x", and the other way for <x>.
static SourceFile *find_on_disk(Includer *includer, const SourceFile *from, const char *name, bool quoted,
                                Error *error) {
    const GPtrArray *folders = includer->options ? includer->options->include_folders : NULL;
    for (guint i = 0; folders && i <= folders->len; i++) {
        bool beside = i == (quoted ? 0 : folders->len) || g_path_is_absolute(name);
        g_autofree char *path = beside ? file_beside(from->on_disk ? from->path : NULL, name)
                                       : g_build_filename(folders->pdata[i - quoted], name, NULL);
        if (g_file_test(path, G_FILE_TEST_IS_REGULAR)) return read_once(includer, path, error);
        g_ptr_array_add(includer->source->missing, g_steal_pointer(&path));
    }
    error_set(error, STATUS_BUILD, "cannot find '%s'; put it beside %s, or name its folder with -I", name,
              from->path);
    return NULL;
}

SourceFile *includer_find(Includer *includer, SourceFile *from, const char *written, Error *error) {
    SourceFile *file = g_hash_table_lookup(from->includes, written);
    if (file) return file;
    const char *macro = g_hash_table_lookup(includer->macros, written);
    const char *spelled = macro ? macro : written;
    bool quoted = *spelled == '"';
    const char *end = quoted || *spelled == '<' ? strchr(spelled + 1, quoted ? '"' : '>') : NULL;
    if (!end) {
        error_set(error, STATUS_BUILD,
                  "cannot tell which file '#include %s' means; write #include \"name.h\"", written);
        return NULL;
    }
    // Sources written on Windows separate folders with backslashes.
    g_autofree char *name = g_strdelimit(g_strndup(spelled + 1, (size_t)(end - spelled - 1)), "\\", '/');
    file = g_str_has_prefix(name, "runcl/") ? find_in_library(includer, name, error)
                                            : find_on_disk(includer, from, name, quoted, error);
    if (file) g_hash_table_insert(from->includes, g_strdup(written), file);
    return file;
}
