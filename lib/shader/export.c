#include "shader/export.h"

#include "base/file.h"
#include "shader/export_media.h"
#include "shader/export_text.h"

#include <string.h>

char *export_tab_path(const char *path, TabKind kind) {
    return g_strdup_printf("%s (%s)", path, export_tab_title(kind));
}

bool export_load(const char *path, const PictureOptions *flags, Export *export, Error *error) {
    g_autoptr(json_t) json = file_read_json(path, error);
    if (!json) return false;
    return export_parse(json, flags->shader_id, export, error) || fail_in(error, "%s", path);
}

static char *pragmas_of(const Export *export, const ExportTab *tab, const char *path,
                        const PictureOptions *flags, Source *source, Error *error) {
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    for (int i = 0; i < CHANNEL_COUNT; i++) {
        const char *name = tab->channels[i].file;
        char *found = name ? export_media_find(path, flags, name, source->missing) : NULL;
        g_ptr_array_add(paths, found);
        if (found && strpbrk(found, "\r\n")) {
            error_set(error, STATUS_USAGE, "%s: the path of its media folder has a line break; rename it",
                      path);
            return NULL;
        }
    }
    return export_tab_pragmas(export, tab, (char **)paths->pdata);
}

bool export_add_files(const Export *export, const char *path, const PictureOptions *flags, Source *source,
                      Error *error) {
    SourceFile *main_file = NULL;
    for (int i = 0; i < export->tab_count; i++) {
        const ExportTab *tab = &export->tabs[i];
        g_autofree char *pragmas = pragmas_of(export, tab, path, flags, source, error);
        if (!pragmas) return false;
        g_autofree char *tab_path = export_tab_path(path, tab->kind);
        g_autofree char *code = export_tab_code(tab, tab_path, source->warnings);
        SourceFile *file = source_add_file(source, tab_path, g_strconcat(code, pragmas, NULL));
        if (main_file)
            g_hash_table_insert(main_file->includes, g_strdup_printf("\"%s\"", export_tab_file(tab->kind)),
                                file);
        else
            main_file = file;
    }
    return true;
}

bool export_read(const char *path, const PictureOptions *flags, Source *source, Error *error) {
    g_auto(Export) export = {0};
    return export_load(path, flags, &export, error) && export_add_files(&export, path, flags, source, error);
}
