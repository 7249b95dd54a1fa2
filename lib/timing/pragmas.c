#include "timing/pragmas.h"

#include "options/parse.h"
#include "timing/print.h"

#include <string.h>

static bool takes_shared_group(const TimedStep *pass, Extent local) {
    int sides = (local.axes[0] > 0) + (local.axes[1] > 0);
    return !pass->has_own_group && !pass->limits.required[0] && sides == pass->range.dimensions;
}

Extent *groups_to_write(const Times *job, const GArray *choices) {
    Extent *groups = g_new0(Extent, choices->len);
    Extent entry = {0};
    for (guint i = 0; i < choices->len; i++) {
        const Choice *choice = choice_at(choices, i);
        if (choice->outcome == OUTCOME_FASTER) groups[i] = choice->winner;
        if (!choice->step->pass_text) entry = groups[i];
    }
    for (guint i = 0; entry.axes[0] && i < choices->len; i++) {
        const TimedStep *step = choice_at(choices, i)->step;
        if (!groups[i].axes[0] && (takes_shared_group(step, entry) || takes_shared_group(step, job->local)))
            groups[i] = step_group(step);
    }
    return groups;
}

// 0 if a quote or a bracket is open there.
static guint count_words(const char *text, size_t bytes) {
    g_autofree char *start = g_strndup(text, bytes);
    g_auto(GStrv) words = parse_words(start, &(Error){0});
    return words ? g_strv_length(words) : 0;
}

// The rest stays as it was typed. Text such as "local=" inside a quoted value is no word.
static void remove_local(GString *text) {
    const char *word = "local=";
    for (size_t at = 1; at < text->len; at++) {
        if (!g_ascii_isspace(text->str[at]) || !g_str_has_prefix(text->str + at + 1, word) ||
            count_words(text->str, at) == 0)
            continue;
        g_string_erase(text, (gssize)at, (gssize)(1 + strcspn(text->str + at + 1, " \t")));
        at--;
    }
}

char *line_for_group(const TimedStep *step, Extent group) {
    if (!step->pass_text) return g_strdup_printf("#pragma runcl local %s", group_text(group).text);
    g_autoptr(GString) text = g_string_new(step->pass_text);
    remove_local(text);
    g_string_append_printf(text, " local=%s", group_text(group).text);
    g_autofree char *quoted = g_shell_quote(text->str);
    return step->is_from_flag ? g_strconcat("--pass ", quoted, NULL)
                              : g_strconcat("#pragma runcl pass ", text->str, NULL);
}
