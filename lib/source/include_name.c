#include "source/include_name.h"

#include "source/expander.h"
#include "source/regions.h"

typedef struct {
    Conditions *conditions;
    const char *written;
    Macros *trial;      // holds one definition for each name in `chosen`, and no others
    GHashTable *chosen; // the last changes of the names for which one change is being tried
    GArray *choices;
} Search;

// Returns NULL at a limit. `names` gets the names that may be macros.
static char *expand(const Search *search, GArray *names) {
    Lexer lexer = {.at = search->written, .in_line = true};
    g_auto(Expander) expander = {.macros = search->trial,
                                 .texts = search->conditions->texts,
                                 .read = read_from_lexer,
                                 .context = &lexer,
                                 .work_left = &search->conditions->work_left,
                                 .names = names};
    g_autoptr(GString) name = g_string_new(NULL);
    for (Token token; expander_next(&expander, &token);) {
        if (name->len > PATH_MAX) return NULL;
        if (token.follows_space && name->len > 0) g_string_append_c(name, ' ');
        g_string_append_len(name, token.start, token.length);
    }
    Error ignored;
    return expander_check(&expander, &ignored) ? g_strdup(name->str) : NULL;
}

static bool add_choices(Search *search, const char *condition);

// The last change that is compiled holds, so the last is tried first.
static bool try_each_change(Search *search, const char *condition, const Macro *last) {
    g_autofree char *name = token_text(last->name);
    const Directive undefine = {"undef", name};
    const Macro *later = NULL;
    for (const Macro *change = last; change; later = change, change = change->earlier) {
        if (search->conditions->work_left == 0) return false;
        search->conditions->work_left--;
        if (later && later->region == change->region) continue; // never the last one compiled
        bool is_certain = conditions_are_within(search->conditions, change->region);
        g_autofree char *narrower =
            is_certain ? g_strdup(condition)
                       : g_strdup_printf("%s && defined(" REGION_MACRO "%u)", condition, change->region);
        if (change->definition) macros_define(search->trial, change->definition);
        bool ok = add_choices(search, narrower);
        macros_follow(search->trial, &undefine);
        if (!ok || is_certain) return ok;
    }
    return add_choices(search, condition);
}

static bool add_choices(Search *search, const char *condition) {
    if (search->choices->len == INCLUDE_MAX_CHOICES || g_hash_table_size(search->chosen) > INCLUDE_MAX_MACROS)
        return false;
    g_autoptr(GArray) names = g_array_new(false, false, sizeof(Token));
    g_autofree char *expanded = expand(search, names);
    for (guint i = 0; expanded && i < names->len; i++) {
        const Macro *last = macros_last_change(search->conditions->macros, g_array_index(names, Token, i));
        if (!last || !g_hash_table_add(search->chosen, (void *)last)) continue;
        bool ok = try_each_change(search, condition, last);
        g_hash_table_remove(search->chosen, last);
        return ok;
    }
    if (!expanded) return false;
    g_array_append_vals(search->choices, &(IncludeChoice){g_strdup(condition), g_steal_pointer(&expanded)},
                        1);
    return true;
}

static void clear_choice(void *data) {
    IncludeChoice *choice = data;
    g_free(choice->condition);
    g_free(choice->name);
}

GArray *include_choices(Conditions *conditions, const char *written) {
    g_autoptr(Macros) trial = macros_new(conditions->texts);
    g_autoptr(GHashTable) chosen = g_hash_table_new(NULL, NULL);
    g_autoptr(GArray) choices = g_array_new(false, false, sizeof(IncludeChoice));
    g_array_set_clear_func(choices, clear_choice);
    Search search = {conditions, written, trial, chosen, choices};
    return add_choices(&search, "1") ? g_steal_pointer(&choices) : NULL;
}
