#include "source/pragmas.h"

#include "base/suggest.h"
#include "options/words.h"

#include <string.h>

#define OUR_WORD "runcl"

void pragma_reader_init(PragmaReader *reader, Source *source, Conditions *conditions, const Preamble *given,
                        bool is_first_pass) {
    *reader = (PragmaReader){.source = source,
                             .conditions = conditions,
                             .is_first_pass = is_first_pass,
                             .given_names = token_table_new_owning(NULL),
                             .taken = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                             .job = job_new(),
                             .early_defines = g_ptr_array_new_with_free_func(g_free)};
    for (guint i = 0; i < given->defines->len; i++) {
        Token name = token_first(given->defines->pdata[i]);
        g_hash_table_add(reader->given_names, g_memdup2(&name, sizeof name));
    }
}

void pragma_reader_clear(PragmaReader *reader) {
    g_hash_table_unref(reader->given_names);
    g_hash_table_unref(reader->taken);
    job_free(reader->job);
    g_ptr_array_unref(reader->early_defines);
}

bool pragma_is_ours(const char *text) {
    size_t length = strlen(OUR_WORD);
    return strncmp(text, OUR_WORD, length) == 0 && (!text[length] || g_ascii_isspace(text[length]));
}

static char *key_of(Place place) {
    return g_strdup_printf("%p %d", (const void *)place.file, place.line);
}

static void take_define(PragmaReader *reader, const char *define) {
    Token name = token_first(define);
    bool is_default = conditions_allow_default(reader->conditions, name);
    if (!is_default) g_ptr_array_add(reader->early_defines, g_strdup(define));
    bool is_in_force = !is_default && !reader->is_first_pass;
    if (!is_in_force && !g_hash_table_contains(reader->given_names, &name))
        macros_define_option(reader->conditions->macros, define);
}

static void note_compiler_options(PragmaReader *reader, const Pragma *pragma) {
    const char *const names[] = {"define", "D", "cl-options", NULL};
    g_autofree char *name = g_strndup(pragma->text, strcspn(pragma->text, " \t="));
    if (!g_strv_contains(names, name)) return;
    const GPtrArray *defines = reader->job->picture.defines;
    guint known = defines->len;
    Error ignored;
    job_apply_pragma(reader->job, pragma->text, (Origin){pragma->place.file->path, pragma->place.line},
                     &ignored);
    for (guint i = known; i < defines->len; i++) take_define(reader, defines->pdata[i]);
}

void pragma_reader_take(PragmaReader *reader, const char *text, Place place) {
    g_autofree char *key = key_of(place);
    if (g_hash_table_contains(reader->taken, key)) return;
    Region *region = &g_array_index(reader->source->regions, Region, conditions_region(reader->conditions));
    if (!region->pragma.file) region->pragma = place;
    Truth truth = conditions_truth(reader->conditions);
    if (truth == TRUTH_NO) return;
    g_hash_table_add(reader->taken, g_steal_pointer(&key));
    Pragma pragma = {place, g_strstrip(g_strdup(text + strlen(OUR_WORD))), truth == TRUTH_UNSURE};
    g_array_append_val(reader->source->pragmas, pragma);
    note_compiler_options(reader, &pragma);
}

void pragma_reader_check_spelling(PragmaReader *reader, const char *text, Place place) {
    g_autofree char *word = g_strndup(text, strcspn(text, " \t"));
    Suggestion suggestion = {.typed = word};
    suggestion_offer(&suggestion, OUR_WORD);
    bool is_near = suggestion.nearest || g_ascii_strncasecmp(word, OUR_WORD, strlen(OUR_WORD)) == 0;
    if (!is_near || conditions_truth(reader->conditions) == TRUTH_NO) return;
    if (g_hash_table_add(reader->taken, key_of(place)))
        g_ptr_array_add(
            reader->source->warnings,
            g_strdup_printf("%s:%d: '#pragma %.40s' is ignored; write '#pragma runcl' and a space",
                            place.file->path, place.line, word));
}
