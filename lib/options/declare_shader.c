// --shader.
#include "options/declare.h"

#include "options/attribute.h"
#include "options/parse.h"

#include <string.h>

static bool declare_tab(Job *job, OptionUse use, Error *error) {
    g_auto(GStrv) words = use.origin.file ? parse_words(use.value, error) : g_strsplit(use.value, "\n", 1);
    if (!words) return false;
    char *equals = strchr(words[0], '=');
    if (!equals || !equals[1] || words[1])
        return fail(error, STATUS_USAGE,
                    "'%s' is not of the form TAB=FILE; write, say, A=life.glsl, and quote a name with spaces",
                    use.value);
    *equals = 0;
    int kind = 0;
    if (!parse_choice(words[0], TAB_NAMES, &kind, error)) return false;

    TabSpec *tab = g_new(TabSpec, 1);
    *tab = (TabSpec){kind, g_strdup(equals + 1), option_origin(use), .from_flag = !use.origin.file};
    GPtrArray *tabs = job->picture.tabs;
    for (guint i = 0; i < tabs->len; i++) {
        if (((TabSpec *)tabs->pdata[i])->kind != tab->kind) continue;
        tab_spec_free(tabs->pdata[i]);
        tabs->pdata[i] = tab;
        return true;
    }
    g_ptr_array_add(tabs, tab);
    return true;
}

bool declare_shader(Job *job, OptionUse use, Error *error) {
    if (use.origin.file || strchr(use.value, '=')) return declare_tab(job, use, error);
    replace_text(&job->picture.shader_id, g_strdup(use.value));
    return true;
}
