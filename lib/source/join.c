// source_join(): copies the files into one text, acting on #include and #pragma and leaving the rest of the
// preprocessing to the driver.
#include "source/source.h"

#include "base/suggest.h"
#include "source/conditions.h"
#include "source/include.h"
#include "source/lexer.h"

#include <string.h>

typedef struct {
    Source *source;
    Includer includer;
    Conditions conditions;
    GArray *regions; // an id for each conditional branch around this point, include guards aside
    guint next_region;
    size_t bytes_read;
    int depth;
} Joiner;

// One visit to one file.
typedef struct {
    SourceFile *file;
    const char *copied; // all before this has been copied or dropped
    int line;           // of `copied`
    bool takes_pragmas, has_guard, has_once;
    int branches;      // how many of its #if are open
    int dead_branches; // how many of those are, or lie inside, an "#if 0"
} Visit;

static void add_generated_line(Joiner *joiner, const Visit *visit, const char *line) {
    g_string_append_printf(joiner->source->text, "%s\n", line);
    g_array_append_vals(joiner->source->places, &(Place){visit->file, visit->line}, 1);
}

// Dropped text leaves its line breaks behind.
static void advance(Joiner *joiner, Visit *visit, const char *to, bool keep) {
    if (keep) g_string_append_len(joiner->source->text, visit->copied, to - visit->copied);
    for (; visit->copied < to; visit->copied++) {
        if (*visit->copied != '\n') continue;
        if (!keep) g_string_append_c(joiner->source->text, '\n');
        g_array_append_vals(joiner->source->places, &(Place){visit->file, visit->line++}, 1);
    }
}

// Whether all of the text lies inside "#ifndef X, #define X ... #endif".
static bool has_include_guard(const char *text) {
    Lexer lexer = {.at = text};
    Token opening = lexer_next(&lexer);
    Token second = lexer_next(&lexer);
    if (opening.kind != TOKEN_DIRECTIVE || second.kind != TOKEN_DIRECTIVE) return false;
    g_auto(Directive) test = directive_parse(opening);
    g_auto(Directive) definition = directive_parse(second);
    definition.rest[strcspn(definition.rest, " \t")] = 0;
    if (!g_str_equal(test.keyword, "ifndef") || !g_str_equal(definition.keyword, "define") ||
        !g_str_equal(test.rest, definition.rest))
        return false;
    for (int open = 1; open > 0;) {
        Token token = lexer_next(&lexer);
        if (token.kind == TOKEN_END) return false;
        if (token.kind != TOKEN_DIRECTIVE) continue;
        g_auto(Directive) directive = directive_parse(token);
        Branch branch = directive_branch(&directive);
        if (branch == BRANCH_ELSE && open == 1) return false;
        open += (branch == BRANCH_IF) - (branch == BRANCH_END);
    }
    return lexer_next(&lexer).kind == TOKEN_END;
}

// Copying a guarded file again wherever it is named would make the text grow exponentially.
static bool is_certainly_included(const Joiner *joiner, const SourceFile *file) {
    return file->is_guarded && file->region_depth < joiner->regions->len &&
           g_array_index(joiner->regions, guint, file->region_depth) == file->region;
}

static void follow_branch(Joiner *joiner, Visit *visit, const Directive *directive) {
    Branch branch = directive_branch(directive);
    if (branch != BRANCH_IF && visit->branches == 0) return;
    bool is_guard = visit->has_guard && visit->branches == (branch == BRANCH_IF ? 0 : 1);
    conditions_follow(&joiner->conditions, directive, is_guard);
    if (!is_guard && branch != BRANCH_IF) g_array_set_size(joiner->regions, joiner->regions->len - 1);
    if (!is_guard && branch != BRANCH_END)
        g_array_append_vals(joiner->regions, &(guint){++joiner->next_region}, 1);
    visit->branches += (branch == BRANCH_IF) - (branch == BRANCH_END);

    if (branch == BRANCH_IF && (visit->dead_branches || g_str_equal(directive->rest, "0")))
        visit->dead_branches++;
    if (branch == BRANCH_END && visit->dead_branches) visit->dead_branches--;
    if (branch == BRANCH_ELSE && visit->dead_branches == 1) visit->dead_branches = 0;
}

static bool add_file(Joiner *joiner, SourceFile *file, Error *error);

static bool add_include(Joiner *joiner, Visit *visit, const char *written, Error *error) {
    Error problem;
    SourceFile *file = includer_find(&joiner->includer, visit->file, written, &problem);
    if (file) return file->is_open || is_certainly_included(joiner, file) || add_file(joiner, file, error);
    g_autofree char *line = g_strdup_printf("#error " SOURCE_PROBLEM "%u", joiner->source->problems->len);
    g_ptr_array_add(joiner->source->problems, g_strdup(problem.message));
    add_generated_line(joiner, visit, line);
    return true;
}

// Compilers pass over a pragma that they do not know without a word.
static void warn_if_misspelt(Joiner *joiner, const Visit *visit, const char *text) {
    g_autofree char *word = g_strndup(text, strcspn(text, " \t"));
    Suggestion suggestion = {.typed = word};
    suggestion_offer(&suggestion, "runcl");
    if (suggestion.nearest || g_ascii_strncasecmp(word, "runcl", strlen("runcl")) == 0)
        g_ptr_array_add(
            joiner->source->warnings,
            g_strdup_printf("%s:%d: '#pragma %.40s' is ignored; write '#pragma runcl' and a space",
                            visit->file->path, visit->line, word));
}

// Returns whether the pragma is one of those that the driver should not see.
static bool take_pragma(Joiner *joiner, Visit *visit, const char *text) {
    if (g_str_equal(text, "once")) {
        if (visit->has_once || visit->branches > visit->has_guard || visit->has_guard) return true;
        guint index = 0;
        g_ptr_array_find(joiner->source->files, visit->file, &index);
        const char *const keywords[] = {"ifndef", "define"};
        for (size_t i = 0; i < G_N_ELEMENTS(keywords); i++) {
            g_autofree char *line = g_strdup_printf("#%s RUNCL_ONCE_%u", keywords[i], index);
            add_generated_line(joiner, visit, line);
        }
        visit->has_once = visit->file->is_guarded = true;
        return true;
    }
    size_t length = strlen("runcl");
    Truth truth = conditions_truth(&joiner->conditions);
    bool counts = visit->takes_pragmas && truth != TRUTH_NO;
    if (strncmp(text, "runcl", length) != 0 || (text[length] && !g_ascii_isspace(text[length]))) {
        if (counts) warn_if_misspelt(joiner, visit, text);
        return false;
    }
    if (!counts) return true;
    Pragma pragma = {{visit->file, visit->line}, g_strstrip(g_strdup(text + length)), truth == TRUTH_UNSURE};
    g_array_append_val(joiner->source->pragmas, pragma);
    if (g_str_has_prefix(pragma.text, "define "))
        conditions_define(&joiner->conditions, pragma.text + strlen("define "));
    return true;
}

static bool add_directive(Joiner *joiner, Visit *visit, Token token, Error *error) {
    g_auto(Directive) directive = directive_parse(token);
    bool keep = !visit->dead_branches;
    advance(joiner, visit, token.start, keep);
    if (directive_branch(&directive) == BRANCH_NONE)
        conditions_follow(&joiner->conditions, &directive, false);
    if (directive_branch(&directive) != BRANCH_NONE) {
        follow_branch(joiner, visit, &directive);
        keep = true;
    } else if (keep && g_str_equal(directive.keyword, "include")) {
        if (!add_include(joiner, visit, directive.rest, error)) return false;
        keep = false;
    } else if (keep && g_str_equal(directive.keyword, "pragma")) {
        keep = !take_pragma(joiner, visit, directive.rest);
    } else if (keep && g_str_equal(directive.keyword, "define")) {
        includer_define(&joiner->includer, directive.rest);
    } else if (g_str_equal(directive.keyword, "line") ||
               (!*directive.keyword && g_ascii_isdigit(*directive.rest))) {
        keep = false; // some drivers would follow it in their logs, and some would not
    }
    advance(joiner, visit, token.start + token.length, keep);
    return true;
}

static bool add_file(Joiner *joiner, SourceFile *file, Error *error) {
    size_t length = strlen(file->text);
    joiner->bytes_read += length + 1;
    if (joiner->bytes_read > SOURCE_MAX_BYTES || joiner->depth > SOURCE_MAX_DEPTH)
        return fail(error, STATUS_BUILD,
                    "%s: includes nest over %d deep or add up to over %zu MiB; add include guards",
                    file->path, SOURCE_MAX_DEPTH, SOURCE_MAX_BYTES >> 20);
    Visit visit = {file, file->text, 1, .takes_pragmas = !file->gave_pragmas,
                   .has_guard = has_include_guard(file->text)};
    file->gave_pragmas |= conditions_truth(&joiner->conditions) != TRUTH_NO;
    file->is_guarded = visit.has_guard;
    file->region_depth = joiner->regions->len - 1;
    file->region = g_array_index(joiner->regions, guint, file->region_depth);
    file->is_open = true;
    joiner->depth++;
    Lexer lexer = {.at = file->text};
    for (Token token = lexer_next(&lexer); token.kind != TOKEN_END; token = lexer_next(&lexer))
        if (token.kind == TOKEN_DIRECTIVE && !add_directive(joiner, &visit, token, error)) return false;
    advance(joiner, &visit, file->text + length, true);
    add_generated_line(joiner, &visit, "");
    if (visit.has_once) add_generated_line(joiner, &visit, "#endif");
    joiner->depth--;
    file->is_open = false;
    return true;
}

bool source_join(Source *source, const PictureOptions *options, Error *error) {
    g_autoptr(GArray) regions = g_array_new(false, false, sizeof(guint));
    Joiner joiner = {.source = source, .conditions = conditions_new(), .regions = regions, .next_region = 1};
    g_array_append_val(regions, joiner.next_region);
    includer_init(&joiner.includer, source, options);
    for (guint i = 0; options && i < options->defines->len; i++)
        conditions_define(&joiner.conditions, options->defines->pdata[i]);
    bool ok = add_file(&joiner, source->files->pdata[0], error);
    includer_clear(&joiner.includer);
    conditions_clear(&joiner.conditions);
    return ok;
}
