#include "shader/export_media.h"

#include "base/file.h"

#include <string.h>

#define SAFE_LETTERS G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_-."

char *export_media_name(const char *address, const char *extension, bool is_stream) {
    const char *end = address + strcspn(address, "?#");
    while (end > address && end[-1] == '/') end--;
    const char *start = end;
    // A long name keeps its end, where the extension is.
    while (start > address && start[-1] != '/' && start[-1] != '\\' && end - start < EXPORT_MAX_NAME_BYTES)
        start--;
    g_autofree char *name = start < end ? g_strndup(start, (size_t)(end - start)) : g_strdup("unnamed");
    g_strcanon(name, SAFE_LETTERS, '_');
    if (*name == '.' || *name == '-') *name = '_';
    bool is_complete = is_stream ? g_str_equal(file_extension(name), extension) : *file_extension(name) != 0;
    return is_complete ? g_steal_pointer(&name) : g_strconcat(name, ".", extension, NULL);
}

// "" for the export's own.
static char *media_folder(const PictureOptions *flags) {
    const char *folder = flags->media_folder ? flags->media_folder : g_getenv("RUNCL_MEDIA");
    if (!folder || !*folder || g_path_is_absolute(folder)) return g_strdup(folder ? folder : "");
    g_autofree char *current = g_get_current_dir();
    return g_build_filename(current, folder, NULL);
}

char *export_media_find(const char *export_path, const PictureOptions *flags, const char *name,
                        GPtrArray *missing) {
    // A copy of the site's files keeps its folders.
    const char *const subfolders[] = {"", "media", "media/a"};
    g_autofree char *folder = media_folder(flags);
    for (size_t i = 0; i < G_N_ELEMENTS(subfolders); i++) {
        g_autofree char *path = g_build_filename(folder, subfolders[i], name, NULL);
        g_autofree char *from_here = file_beside(export_path, path);
        if (g_file_test(from_here, G_FILE_TEST_IS_REGULAR)) return g_steal_pointer(&path);
        if (missing) g_ptr_array_add(missing, g_steal_pointer(&from_here));
    }
    return g_build_filename(folder, name, NULL);
}
