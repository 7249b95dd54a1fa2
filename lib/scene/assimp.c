#include "scene/assimp.h"

#include "base/file.h"

#include <assimp/cfileio.h>
#include <assimp/postprocess.h>
#include <string.h>

// The one that the headers belong to: see lib/packaging/compile.mk.
static const Library assimp = {G_STRINGIFY(ASSIMP_SONAME), "libassimp-dev",
                               (const char *const[]){ASSIMP_FUNCTIONS(LIBRARY_NAME) NULL}};

typedef struct {
    Reading *reading;
    GBytes *content;
    const char *name; // under which Assimp finds the content
    Error missing;    // the first file that could not be read
} Files;

typedef struct {
    struct aiFile methods;
    Span content;
    size_t position;
} OpenFile;

static size_t read_items(struct aiFile *methods, char *to, size_t item_bytes, size_t count) {
    OpenFile *file = (OpenFile *)methods;
    if (item_bytes == 0) return 0;
    count = MIN(count, (file->content.bytes - file->position) / item_bytes);
    if (count > 0) memcpy(to, (const char *)file->content.data + file->position, count * item_bytes);
    file->position += count * item_bytes;
    return count;
}

static size_t tell_position(struct aiFile *methods) {
    return ((OpenFile *)methods)->position;
}

static size_t tell_size(struct aiFile *methods) {
    return ((OpenFile *)methods)->content.bytes;
}

static enum aiReturn seek(struct aiFile *methods, size_t offset, enum aiOrigin origin) {
    OpenFile *file = (OpenFile *)methods;
    size_t position = offset + (origin == aiOrigin_CUR ? file->position : 0);
    if (origin == aiOrigin_END) position = file->content.bytes + offset;
    if (position > file->content.bytes) return aiReturn_FAILURE;
    file->position = position;
    return aiReturn_SUCCESS;
}

static GBytes *find_content(Files *files, const char *name) {
    if (g_str_has_prefix(name, "./")) name += 2;
    if (g_str_equal(name, files->name)) return files->content;
    // Assimp would go on to guess at other names.
    if (files->missing.status != STATUS_OK) return NULL;
    g_autofree char *unescaped = g_uri_unescape_string(name, NULL);
    g_autofree char *path = file_beside(files->reading->path, unescaped ? unescaped : name);
    return reading_side_file(files->reading, path, &files->missing);
}

static struct aiFile *open_file(struct aiFileIO *system, const char *name, const char *mode G_GNUC_UNUSED) {
    GBytes *content = find_content((Files *)system->UserData, name);
    if (!content) return NULL;
    OpenFile *file = g_new(OpenFile, 1);
    *file = (OpenFile){
        {.ReadProc = read_items, .TellProc = tell_position, .FileSizeProc = tell_size, .SeekProc = seek},
        span_of(content),
        0};
    return &file->methods;
}

static void close_file(struct aiFileIO *system G_GNUC_UNUSED, struct aiFile *file) {
    g_free(file);
}

bool import_open(Import *import, Reading *reading, const char *extension, GBytes *content, Error *error) {
    g_autofree char *name = g_strconcat("runcl-input.", extension, NULL);
    g_autofree char *format = g_ascii_strup(extension, -1);
    if (!library_load(&assimp, format, &import->call, error)) return false;
    Files files = {reading, content, name, {0}};
    struct aiFileIO system = {open_file, close_file, (char *)&files};
    import->scene =
        import->call.aiImportFileEx(name, aiProcess_ValidateDataStructure | aiProcess_Triangulate, &system);
    if (files.missing.status != STATUS_OK) {
        *error = files.missing;
        return false;
    }
    if (import->scene) return true;
    g_autofree char *valid = g_utf8_make_valid(import->call.aiGetErrorString(), -1);
    g_autoptr(GString) cause = g_string_new(g_strstrip(g_strdelimit(valid, "\r\n", ' ')));
    g_string_replace(cause, name, "the file", 0);
    return fail(error, STATUS_USAGE, "it cannot be read as %s (%.300s); copy or export it again", format,
                cause->str);
}

void import_clear(Import *import) {
    if (import->scene) import->call.aiReleaseImport(import->scene);
    import->scene = NULL;
}
