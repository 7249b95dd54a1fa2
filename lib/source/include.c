#include "source/include.h"

#include "base/embedded.h"
#include "base/file.h"
#include "base/suggest.h"

#include <stdlib.h>
#include <string.h>

#define LIBRARY_FOLDER "kernels/"

Includer includer_new(Source *source, const GPtrArray *folders) {
    Includer includer = {source, folders, g_hash_table_new_full(g_str_hash, g_str_equal, free, NULL)};
    SourceFile *main_file = source->files->pdata[0];
    char *real = main_file->on_disk ? realpath(main_file->path, NULL) : NULL;
    if (real) g_hash_table_insert(includer.by_path, real, main_file);
    return includer;
}

void includer_clear(Includer *includer) {
    g_hash_table_unref(includer->by_path);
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
    suggestion_append(&suggestion, "",
                      "it has pixel, random, noise, color, sdf, ray, matrix, texture, atomic and debug",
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
    const GPtrArray *folders = includer->folders;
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

SourceFile *includer_find(Includer *includer, SourceFile *from, const char *written, const char *expanded,
                          Error *error) {
    SourceFile *file = g_hash_table_lookup(from->includes, expanded);
    // Older recipes list the file of `#include NAME` under NAME.
    if (!file) file = g_hash_table_lookup(from->includes, written);
    if (file) return file;
    bool quoted = *expanded == '"';
    const char *end = is_file_name(expanded) ? strchr(expanded + 1, quoted ? '"' : '>') : NULL;
    if (!end) {
        error_set(error, STATUS_BUILD,
                  "cannot tell which file '#include %s' means; write #include \"name.h\"", written);
        return NULL;
    }
    // Sources written on Windows separate folders with backslashes.
    g_autofree char *name = g_strdelimit(g_strndup(expanded + 1, (size_t)(end - expanded - 1)), "\\", '/');
    file = g_str_has_prefix(name, "runcl/") ? find_in_library(includer, name, error)
                                            : find_on_disk(includer, from, name, quoted, error);
    if (file) g_hash_table_insert(from->includes, g_strdup(expanded), file);
    return file;
}
