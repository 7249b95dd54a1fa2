// An export is refused with a message, or becomes files whose only pragmas are the reader's own: these name a
// tab or a file in the export's folder, and nothing else is read.
#include "shader/export.h"

#include "options/words.h"

#include <stdint.h>

#define TAB_PRAGMA "shader (A|B|C|D|cube|sound|common)=[a-z_]+\\.glsl"
#define FILE_NAME "\"(media/(a/)?)?\\w[\\w.-]*\\.[\\w-]+\""
#define INPUT_PRAGMA "input iChannel[0-3]=(A|B|C|D|cube|keyboard|" FILE_NAME ")( [a-z=-]+)+"

static guint count_pragmas(const Export *export, const ExportTab *tab) {
    guint count = tab->kind == TAB_IMAGE ? (guint)(export->tab_count - 1) : 0;
    for (int i = 0; i < CHANNEL_COUNT; i++) count += tab->channels[i].kind != CHANNEL_NONE;
    return count;
}

static void check_file(const SourceFile *file, guint pragma_count) {
    g_autoptr(Source) source = source_new();
    Error error = {0};
    source->is_glsl = true;
    source_add_file(source, file->path, g_strdup(file->text));
    if (!source_join(source, NULL, &error)) return;
    g_assert(source->files->len == 1 && source->problems->len == 0);
    // Only an #if that the tab leaves open can hide pragmas.
    g_assert(source->pragmas->len == pragma_count || (source->pragmas->len == 0 && source->regions->len > 1));
    g_autoptr(Job) job = job_new();
    for (guint i = 0; i < source->pragmas->len; i++) {
        const char *text = g_array_index(source->pragmas, Pragma, i).text;
        g_assert(g_regex_match_simple("^(" TAB_PRAGMA "|" INPUT_PRAGMA ")$", text, G_REGEX_RAW, 0));
        g_assert(job_apply_pragma(job, text, (Origin){file->path, 1}, &error));
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    g_autoptr(json_t) json = json_loadb((const char *)data, size, JSON_DECODE_ANY, NULL);
    // Few mutations leave JSON whole, so the others serve as the code of a tab.
    if (!json) {
        g_autofree char *code = g_strndup((const char *)data, size);
        json = json_pack("{s[{ss so s[{si ss}]}]}", "renderpass", "type", "image", "code", json_text(code),
                         "inputs", "channel", 0, "type", "keyboard");
    }
    g_auto(Export) export = {0};
    Error error = {0};
    if (!export_parse(json, size % 4 ? NULL : "second", &export, &error)) {
        g_assert(error.status == STATUS_USAGE && g_utf8_validate(error.message, -1, NULL));
        g_assert(strchr(error.message, ';') && !strchr(error.message, '\033'));
        return 0;
    }
    g_autoptr(Source) source = source_new();
    g_assert(export_add_files(&export, "toy.json", &(PictureOptions){.media_folder = ""}, source, &error));
    g_assert(source->files->len == (guint) export.tab_count);
    for (int i = 0; i < export.tab_count; i++)
        check_file(source->files->pdata[i], count_pragmas(&export, &export.tabs[i]));
    return 0;
}
