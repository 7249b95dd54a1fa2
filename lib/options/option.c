#include "options/option.h"

#include <string.h>

char *option_origin(OptionUse use) {
    if (!use.origin.file) return g_strdup_printf("--%s", use.option->name);
    return use.origin.line ? g_strdup_printf("%s:%d", use.origin.file, use.origin.line)
                           : g_strdup(use.origin.file);
}

bool compiler_option_is_safe(const char *word) {
    bool plain = !word[strspn(word, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "-=.")];
    return plain &&
           (g_str_has_prefix(word, "-cl-") || g_str_equal(word, "-w") || g_str_equal(word, "-Werror"));
}
