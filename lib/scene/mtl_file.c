#include "scene/mtl_file.h"

#include "codec/cursor.h"

static void free_statement(void *data) {
    MtlStatement *statement = data;
    g_free(statement->keyword);
    g_free(statement->text);
    g_free(statement);
}

static void free_entry(void *data) {
    MtlEntry *entry = data;
    g_free(entry->path);
    g_hash_table_unref(entry->statements);
    g_free(entry);
}

// For g_free(). A backslash at the end joins the next line. *number is that of the last one taken.
static char *take_whole_line(Cursor *text, int *number) {
    GString *whole = g_string_new(NULL);
    for (bool goes_on = true; goes_on; ++*number) {
        Cursor line = cursor_take_line(text);
        goes_on = cursor_left(&line) && line.end[-1] == '\\';
        g_string_append_c(g_string_append_len(whole, line.at, (gssize)cursor_left(&line) - goes_on), ' ');
    }
    return g_strstrip(g_string_free(whole, false));
}

static void add_entries(MtlFiles *files, const char *path, Cursor text) {
    cursor_take(&text, "\xef\xbb\xbf");
    const bool is_from_blender = cursor_take(&(Cursor){text.at, text.end}, "# Blender");
    MtlEntry *entry = NULL;
    for (int number = 0; cursor_left(&text);) {
        g_autofree char *line = take_whole_line(&text, &number);
        const size_t length = strcspn(line, " \t");
        g_autofree char *lower = g_ascii_strdown(line, (gssize)length);
        const char *rest = g_strchug(line + length + (line[length] != 0));
        if (g_str_equal(lower, "newmtl")) {
            entry = g_new(MtlEntry, 1);
            *entry = (MtlEntry){g_strdup(path), is_from_blender,
                                g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_statement)};
            g_hash_table_insert(files->entries, g_strdup(rest), entry);
        } else if (entry) {
            MtlStatement statement = {g_strndup(line, length), g_strdup(rest), number};
            g_hash_table_insert(entry->statements, g_steal_pointer(&lower),
                                g_memdup2(&statement, sizeof statement));
        }
    }
}

static bool add_file(Reading *reading, const char *name, MtlFiles *files, Error *error) {
    g_autofree char *path = reading_find_file(reading->path, name);
    if (!g_file_test(path, G_FILE_TEST_EXISTS)) {
        files->lacks_a_file = true;
        return reading_do_without(reading, "file of materials", path, error);
    }
    GBytes *content = reading_side_file(reading, path, error);
    if (!content) return false;
    Cursor text = cursor_new(content);
    if (memchr(text.at, 0, cursor_left(&text)))
        return fail(error, STATUS_USAGE, "%s is UTF-16 or a binary file, not MTL text; save it as UTF-8",
                    path);
    add_entries(files, path, text);
    return true;
}

bool mtl_files_read(Reading *reading, const GPtrArray *libraries, MtlFiles *files, Error *error) {
    files->entries = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_entry);
    for (guint i = 0; i < libraries->len; i++) {
        // The format parts several names by spaces, and exporters write one name with spaces in it.
        g_auto(GStrv) names =
            g_regex_split_simple("(?<=\\.mtl)\\s+", libraries->pdata[i], G_REGEX_CASELESS | G_REGEX_RAW, 0);
        for (char **name = names; *name; name++)
            if (!add_file(reading, *name, files, error)) return false;
    }
    return true;
}

void mtl_files_clear(MtlFiles *files) {
    g_clear_pointer(&files->entries, g_hash_table_unref);
}
