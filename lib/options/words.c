#include "options/words.h"

#include "options/declare.h"
#include "options/table.h"
#include "options/validate.h"

#include <string.h>

// Finds the option that a word starts with, and a value that is joined to it.
static bool read_flag(const char *word, OptionUse *use, Error *error) {
    if (word[1] == '-') {
        size_t length = strcspn(word + 2, "=");
        g_autofree char *name = g_strndup(word + 2, length);
        use->value = word[2 + length] ? word + 3 + length : NULL;
        use->option = option_find(name, "--", error);
        return use->option != NULL;
    }
    use->value = word[2] ? word + 2 : NULL;
    Error ignored;
    if (use->value && option_find(word + 1, "", &ignored))
        return fail(error, STATUS_USAGE, "unknown option '%s'; did you mean '-%s'?", word, word);
    for (use->option = option_table; use->option->help; use->option++)
        if (use->option->letter == word[1]) return true;
    return fail(error, STATUS_USAGE, "unknown option '%s'; 'runcl --help' lists the options", word);
}

int words_read_option(char *const *words, OptionUse *use, Error *error) {
    *use = (OptionUse){0};
    if (!read_flag(words[0], use, error)) return 0;
    if (use->value || !option_needs_value(use->option) || !words[1]) return 1;
    use->value = words[1];
    return 2;
}

bool job_apply_words(Job *job, char *const *words, bool read_presets, Error *error) {
    g_autoptr(GPtrArray) operands = g_ptr_array_new();
    while (*words && !g_str_equal(*words, "--")) {
        if (!word_is_option(*words)) {
            g_ptr_array_add(operands, *words++);
            continue;
        }
        OptionUse use;
        int taken = words_read_option(words, &use, error);
        if (taken == 0) return false;
        words += taken;
        if (!read_presets && use.option->parse == declare_preset && use.value)
            g_ptr_array_add(job->picture.presets, g_strdup(use.value));
        else if (!option_apply(job, use, error))
            return false;
    }
    for (int i = 1; *words && words[i]; i++) g_ptr_array_add(operands, words[i]); // those after "--"
    return job->command.help || job->command.version || job_validate(job, operands, error);
}

bool job_apply_pragma(Job *job, const char *text, Origin origin, Error *error) {
    size_t name_length = strcspn(text, " \t=");
    g_autofree char *name = g_strndup(text, name_length);
    g_autofree char *rest = g_strstrip(g_strdup(text + name_length + (text[name_length] == '=')));
    OptionUse use = {.origin = origin, .value = *rest ? rest : NULL};
    use.option = option_find(g_str_equal(name, "D") ? "define" : name, "#pragma runcl ", error);
    if (!use.option) return fail_in(error, "%s:%d", origin.file, origin.line);
    char *closing = *rest == '"' ? strchr(rest + 1, '"') : NULL;
    if (closing && !closing[1]) {
        *closing = 0;
        use.value = rest + 1;
    }
    return option_apply(job, use, error);
}
