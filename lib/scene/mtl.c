#include "scene/mtl.h"

#include "base/file.h"
#include "codec/cursor.h"
#include "scene/materials.h"

typedef struct {
    GString *text; // of all the files
    char *first_path;
    bool lacks_one;
} Libraries;

static bool add_library(Reading *reading, const char *name, Libraries *all, Error *error) {
    g_autofree char *path = file_beside(reading->path, name);
    if (!g_file_test(path, G_FILE_TEST_EXISTS)) {
        all->lacks_one = true;
        return reading_do_without(reading, "file of materials", path, error);
    }
    GBytes *content = reading_side_file(reading, path, error);
    if (!content) return false;
    Cursor text = cursor_new(content);
    if (memchr(text.at, 0, cursor_left(&text)))
        return fail(error, STATUS_USAGE, "%s is UTF-16 or a binary file, not MTL text; save it as UTF-8",
                    path);
    cursor_take(&text, "\xef\xbb\xbf");
    g_string_append_c(g_string_append_len(all->text, text.at, (gssize)cursor_left(&text)), '\n');
    if (!all->first_path) all->first_path = g_steal_pointer(&path);
    return true;
}

// The format parts several names by spaces, and exporters write one name with spaces in it.
static bool add_libraries(Reading *reading, const char *line, Libraries *all, Error *error) {
    g_auto(GStrv) names = g_regex_split_simple("(?<=\\.mtl)\\s+", line, G_REGEX_CASELESS | G_REGEX_RAW, 0);
    for (char **name = names; *name; name++)
        if (!add_library(reading, g_strdelimit(*name, "\\", '/'), all, error)) return false;
    return true;
}

static bool import_libraries(Import *import, Reading *reading, const GString *text, Error *error) {
    static const char one_face[] = "mtllib " IMPORT_MATERIALS_NAME "\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n";
    g_autoptr(GBytes) content = g_bytes_new_static(one_face, strlen(one_face));
    g_autoptr(GBytes) materials = g_bytes_new_static(text->str, text->len);
    return import_open(import, reading, (ImportSource){"obj", content, materials}, error);
}

static bool read_materials(Reading *reading, const Libraries *all, const GPtrArray *names, Error *error) {
    g_auto(Import) import = {0};
    if (all->first_path && !import_libraries(&import, reading, all->text, error)) return false;
    g_autoptr(GHashTable) by_name = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (unsigned i = 0; import.scene && i < import.scene->mNumMaterials; i++) {
        struct aiString name;
        if (import.call.aiGetMaterialString(import.scene->mMaterials[i], AI_MATKEY_NAME, &name) ==
            aiReturn_SUCCESS)
            g_hash_table_insert(by_name, g_strdup(name.data), import.scene->mMaterials[i]);
    }
    g_autoptr(GPtrArray) used = g_ptr_array_new();
    for (guint i = 0; i < names->len; i++) {
        const char *name = names->pdata[i];
        void *material = g_hash_table_lookup(by_name, name);
        // Blender writes the last two for faces that have no material.
        bool names_none = !*name || g_str_equal(name, "None") || g_str_equal(name, "(null)");
        if (!material && !names_none && !all->lacks_one)
            reading_warn(reading, "no mtllib file has the material '%.80s', so it is plain grey", name);
        g_ptr_array_add(used, material);
    }
    return materials_read(reading, &import, used, MATERIALS_MTL, all->first_path, error);
}

bool mtl_read(Reading *reading, const GPtrArray *libraries, const GPtrArray *names, Error *error) {
    g_autoptr(GString) text = g_string_new(NULL);
    Libraries all = {.text = text};
    bool ok = true;
    for (guint i = 0; ok && i < libraries->len; i++)
        ok = add_libraries(reading, libraries->pdata[i], &all, error);
    ok = ok && read_materials(reading, &all, names, error);
    g_free(all.first_path);
    return ok;
}
