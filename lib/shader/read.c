// shader_read(): a shader's files, and their pragmas.
#include "shader/shader.h"

#include "base/file.h"
#include "options/language.h"
#include "options/table.h"
#include "options/words.h"
#include "shader/export.h"
#include "shader/tabs.h"

#include <string.h>

typedef struct {
    const Job *flags;
    Job *job;
    Source *source;
    GHashTable *done; // the files whose pragmas have been applied, and hold for the whole shader
} Reader;

bool shader_has_tab(const PictureOptions *options, TabKind kind) {
    return tab_spec(options, kind) != NULL;
}

// The next join would forget them.
static void keep_warnings(Reader *reader) {
    GPtrArray *kept = reader->job->picture.warnings;
    GPtrArray *found = reader->source->warnings;
    for (guint i = 0; i < found->len; i++)
        if (!g_ptr_array_find_with_equal_func(kept, found->pdata[i], g_str_equal, NULL))
            g_ptr_array_add(kept, g_strdup(found->pdata[i]));
}

// Where the name of a channel starts, if the pragma binds one; else NULL.
static const char *find_channel(const char *pragma) {
    if (!g_str_has_prefix(pragma, "input") && !g_str_has_prefix(pragma, "set")) return NULL;
    const char *value = pragma + strcspn(pragma, " \t=");
    value += strspn(value, " \t=\"");
    return g_str_has_prefix(value, "iChannel") ? value : NULL;
}

static bool apply_pragma(Reader *reader, TabKind tab, const Pragma *pragma, Error *error) {
    Origin origin = {pragma->place.file->path, pragma->place.line};
    const char *channel = find_channel(pragma->text);
    if (g_str_has_prefix(pragma->text, "shader") && tab != TAB_IMAGE)
        return fail(error, STATUS_USAGE, "%s:%d: only the main file can name a tab; move this line there",
                    origin.file, origin.line);
    if (channel && tab == TAB_COMMON)
        return fail(
            error, STATUS_USAGE,
            "%s:%d: the common tab has no channels; move this line to each file that reads the channel",
            origin.file, origin.line);
    if (!channel && g_hash_table_contains(reader->done, pragma->place.file)) return true;
    g_autoptr(GString) text = g_string_new(pragma->text);
    g_autofree char *label = g_strconcat(tab_label(tab), ".", NULL);
    if (channel && tab != TAB_IMAGE) g_string_insert(text, channel - pragma->text, label);
    return job_apply_pragma(reader->job, text->str, origin, error);
}

static bool read_pragmas(Reader *reader, TabKind tab, Error *error) {
    Source *source = reader->source;
    SourceFile *common = tab == TAB_COMMON ? NULL : tab_file(&reader->job->picture, source, TAB_COMMON);
    SourceFile *files[] = {common, tab_file(&reader->job->picture, source, tab), NULL};
    if (!source_join_tab(source, common ? files : files + 1, &reader->flags->picture, true, error))
        return false;
    keep_warnings(reader);
    for (guint i = 0; i < source->pragmas->len; i++)
        if (!apply_pragma(reader, tab, &g_array_index(source->pragmas, Pragma, i), error)) return false;
    for (guint i = 0; i < source->pragmas->len; i++)
        g_hash_table_add(reader->done, (void *)g_array_index(source->pragmas, Pragma, i).place.file);
    return true;
}

static SourceFile *read_file(Source *source, const char *path, Error *error) {
    char *text = file_read_text(path, SOURCE_MAX_BYTES, error);
    if (!text) {
        g_ptr_array_add(source->missing, g_strdup(path));
        return NULL;
    }
    SourceFile *file = source_add_file(source, path, text);
    file->on_disk = true;
    return file;
}

static bool read_tab(Source *source, const TabSpec *tab, Error *error) {
    SourceFile *main_file = source->files->pdata[0];
    g_autofree char *key = tab_key(tab);
    if (!tab->from_flag && g_hash_table_contains(main_file->includes, key)) return true;
    g_autofree char *path = file_beside(tab->from_flag ? NULL : main_file->path, tab->file);
    SourceFile *file = read_file(source, path, error);
    if (file) g_hash_table_insert(main_file->includes, g_steal_pointer(&key), file);
    return file || fail_in(error, "%s", tab->origin);
}

static bool declare_given_tabs(const Job *flags, Job *job, Error *error) {
    for (guint i = 0; i < flags->picture.tabs->len; i++) {
        const TabSpec *tab = flags->picture.tabs->pdata[i];
        g_autofree char *value = g_strconcat(tab_label(tab->kind), "=", tab->file, NULL);
        if (!option_apply(job, (OptionUse){option_find("shader", "", error), .value = value}, error))
            return false;
    }
    return true;
}

static bool read_tabs(Reader *reader, bool only_given, Error *error) {
    const PictureOptions *options = &reader->job->picture;
    if (!declare_given_tabs(reader->flags, reader->job, error)) return false;
    for (guint i = 0; i < options->tabs->len; i++) {
        const TabSpec *tab = options->tabs->pdata[i];
        if ((tab->from_flag || !only_given) && !read_tab(reader->source, tab, error)) return false;
        if (!tab_file(options, reader->source, tab->kind))
            return fail(error, STATUS_USAGE,
                        "%s: its recipe lacks a tab; get an unedited copy of the picture", tab->origin);
    }
    // The common tab comes first, since each of the others is read behind it.
    for (TabKind kind = TAB_COMMON; kind > TAB_IMAGE; kind--) {
        const TabSpec *tab = tab_spec(options, kind);
        if (tab && (tab->from_flag || !only_given) && !read_pragmas(reader, kind, error)) return false;
    }
    return true;
}

bool shader_read(const Job *flags, Job *job, Source *source, Error *error) {
    const char *path = flags->picture.source;
    g_autoptr(GHashTable) done = g_hash_table_new(NULL, NULL);
    Reader reader = {flags, job, source, done};
    source->is_glsl = job->picture.is_shader = true;
    job->picture.is_export = language_of(path) == LANGUAGE_EXPORT;
    if (job->picture.is_export ? !export_read(path, &flags->picture, source, error)
                               : !read_file(source, path, error))
        return false;
    keep_warnings(&reader);
    return read_pragmas(&reader, TAB_IMAGE, error) && read_tabs(&reader, false, error);
}

bool shader_read_given_tabs(const Job *flags, Job *job, Source *source, Error *error) {
    g_autoptr(GHashTable) done = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < source->files->len; i++) g_hash_table_add(done, source->files->pdata[i]);
    return read_tabs(&(Reader){flags, job, source, done}, true, error);
}
