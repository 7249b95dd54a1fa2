// --unpack: writes a Shadertoy export as files and pragmas, to edit. No device is needed.
#include "app/command.h"

#include "app/report.h"
#include "base/file.h"
#include "base/outfile.h"
#include "options/language.h"
#include "plan/texture_input.h"
#include "shader/export.h"
#include "shader/export_media.h"
#include "shader/export_text.h"

#include <string.h>
#include <sys/stat.h>

#define MEDIA_FOLDER "media"

typedef struct {
    char *path;
    GBytes *content;
    bool is_there; // already, with this content
} UnpackedFile;

typedef struct {
    const Job *flags;
    GArray *files;       // of UnpackedFile; the image tab is the first
    GPtrArray *warnings; // of messages
} Unpacker;

static void clear_file(void *data) {
    UnpackedFile *file = data;
    g_free(file->path);
    g_bytes_unref(file->content);
}

// Takes the content. Several channels may name one file.
static void add_file(Unpacker *unpacker, const char *subfolder, const char *name, GBytes *content) {
    UnpackedFile file = {g_build_filename(unpacker->flags->command.unpack, subfolder, name, NULL), content,
                         false};
    for (guint i = 0; i < unpacker->files->len; i++) {
        if (!g_str_equal(g_array_index(unpacker->files, UnpackedFile, i).path, file.path)) continue;
        clear_file(&file);
        return;
    }
    g_array_append_val(unpacker->files, file);
}

static void append_header(GString *text, const Export *export, TabKind kind) {
    g_string_append_printf(text, "// %s tab", export_tab_title(kind));
    if (*export->name) g_string_append_printf(text, " of \"%s\"", export->name);
    if (*export->author) g_string_append_printf(text, ", by %s", export->author);
    g_string_append_c(text, '\n');
    if (g_regex_match_simple("^[A-Za-z0-9]+$", export->id, 0, 0))
        g_string_append_printf(text, "// https://www.shadertoy.com/view/%s\n", export->id);
}

static void add_tab(Unpacker *unpacker, const Export *export, const ExportTab *tab) {
    char *paths[CHANNEL_COUNT] = {0};
    for (int i = 0; i < CHANNEL_COUNT; i++)
        if (tab->channels[i].file) paths[i] = g_build_filename(MEDIA_FOLDER, tab->channels[i].file, NULL);
    g_autofree char *pragmas = export_tab_pragmas(export, tab, paths);
    for (int i = 0; i < CHANNEL_COUNT; i++) g_free(paths[i]);

    g_autofree char *tab_path = export_tab_path(unpacker->flags->picture.source, tab->kind);
    g_autofree char *code = export_tab_code(tab, tab_path, unpacker->warnings);
    GString *text = g_string_new(NULL);
    append_header(text, export, tab->kind);
    g_string_append_printf(text, "%s\n%s", pragmas, code);
    add_file(unpacker, "", export_tab_file(tab->kind), g_string_free_to_bytes(text));
}

// A file that is missing is left out: a render then says so, and uses a stand-in.
static bool add_media(Unpacker *unpacker, const ExportChannel *channel, Error *error) {
    const PictureOptions *picture = &unpacker->flags->picture;
    g_autofree char *found = export_media_find(picture->source, picture, channel->file, NULL);
    g_autofree char *first_path = file_beside(picture->source, found);
    for (int face = 0; face < (channel->texture.shape == SHAPE_CUBE ? CUBE_FACES : 1); face++) {
        g_autofree char *name = cube_face_path(channel->file, face);
        g_autofree char *path = file_beside(first_path, name);
        if (!g_file_test(path, G_FILE_TEST_IS_REGULAR)) continue;
        GBytes *content = file_map(path, error);
        if (!content) return false;
        add_file(unpacker, MEDIA_FOLDER, name, content);
    }
    return true;
}

static bool collect_files(Unpacker *unpacker, Error *error) {
    const PictureOptions *picture = &unpacker->flags->picture;
    if (language_of(picture->source) != LANGUAGE_EXPORT)
        return fail(error, STATUS_USAGE, "%s: --unpack takes a Shadertoy export; name a .json file",
                    picture->source);
    if (!*unpacker->flags->command.unpack)
        return fail(error, STATUS_USAGE, "--unpack needs a folder; write . for the current one");
    g_auto(Export) export = {0};
    if (!export_load(picture->source, picture, &export, error)) return false;
    for (const ExportTab *tab = export.tabs; tab < export.tabs + export.tab_count; tab++) {
        add_tab(unpacker, &export, tab);
        for (int i = 0; i < CHANNEL_COUNT; i++)
            if (tab->channels[i].file && !add_media(unpacker, &tab->channels[i], error)) return false;
    }
    return true;
}

// The user may have edited what an earlier run wrote. A link counts as a file even if it leads nowhere, since
// writing would follow it out of the folder.
static bool refuse_overwriting(UnpackedFile *file, Error *error) {
    struct stat info;
    if (lstat(file->path, &info) != 0) return true;
    g_autoptr(GBytes) present =
        g_file_test(file->path, G_FILE_TEST_IS_REGULAR) ? file_map(file->path, &(Error){0}) : NULL;
    file->is_there = present && g_bytes_equal(present, file->content);
    return file->is_there ||
           fail(error, STATUS_OUTPUT,
                "%s exists and differs from the export's; move it away, or unpack into another folder",
                file->path);
}

static bool write_file(const UnpackedFile *file, Error *error) {
    g_autofree char *folder = g_path_get_dirname(file->path);
    if (g_mkdir_with_parents(folder, 0777) != 0) return outfile_fail(folder, error);
    outfile_remove_leftovers(file->path, 0);
    g_auto(Outfile) out = {0};
    if (!outfile_open(&out, file->path, -1, error)) return false;
    size_t bytes = 0;
    const void *data = g_bytes_get_data(file->content, &bytes);
    if (bytes > 0 && fwrite(data, 1, bytes, out.stream) != bytes) return outfile_fail(file->path, error);
    return outfile_commit(&out, error);
}

// The image tab comes last, so that a folder which has it is complete. A second run finishes a failed one.
static bool write_files(const GArray *files, Error *error) {
    for (guint i = 0; i < files->len; i++)
        if (!refuse_overwriting(&g_array_index(files, UnpackedFile, i), error)) return false;
    for (guint i = files->len; i-- > 0;) {
        const UnpackedFile *file = &g_array_index(files, UnpackedFile, i);
        if (!file->is_there && !write_file(file, error)) return false;
    }
    return true;
}

static bool print_warnings(const Unpacker *unpacker, Error *error) {
    for (guint i = 0; i < unpacker->warnings->len; i++)
        fprintf(stderr, "runcl: warning: %s\n", (char *)unpacker->warnings->pdata[i]);
    return !unpacker->flags->command.strict || unpacker->warnings->len == 0 ||
           fail(error, STATUS_FAULT_FOUND, "--strict: there is a warning about the export; mend its cause");
}

static void print_result(const Unpacker *unpacker) {
    const CommandOptions *command = &unpacker->flags->command;
    const GArray *files = unpacker->files;
    const char *image = g_array_index(files, UnpackedFile, 0).path;
    bool is_plain = g_regex_match_simple("^[A-Za-z0-9_./-]+$", image, G_REGEX_RAW, 0);
    g_autofree char *word = is_plain ? g_strdup(image) : g_shell_quote(image);
    if (!command->quiet)
        fprintf(stderr, "runcl: %s, %u file%s; to render: runcl %s%s out.png\n", command->unpack, files->len,
                files->len == 1 ? "" : "s", *image == '-' ? "./" : "", word);
    if (!command->json) return;
    json_t *paths = json_array();
    for (guint i = 0; i < files->len; i++)
        json_array_append_new(paths, json_text(g_array_index(files, UnpackedFile, i).path));
    g_autoptr(json_t) whole = json_pack("{si so}", "status", STATUS_OK, "unpacked", paths);
    print_json(whole);
}

int command_unpack(Command *command) {
    command_exit_on_signal();
    g_autoptr(GArray) files = g_array_new(false, false, sizeof(UnpackedFile));
    g_array_set_clear_func(files, clear_file);
    g_autoptr(GPtrArray) warnings = g_ptr_array_new_with_free_func(g_free);
    Unpacker unpacker = {command->flags, files, warnings};
    Error error = {0};
    if (collect_files(&unpacker, &error) && write_files(files, &error) && print_warnings(&unpacker, &error)) {
        print_result(&unpacker);
        return STATUS_OK;
    }
    int status = command_fail(command, &error);
    if (command->flags->command.json) {
        g_autoptr(json_t) whole = json_pack("{si so}", "status", status, "error", json_text(error.message));
        print_json(whole);
    }
    return status;
}
