#include "source/join_pass.h"

#include "source/guard.h"
#include "source/include_name.h"
#include "source/pragmas.h"
#include "source/regions.h"

#include <string.h>

typedef struct {
    Source *source;
    const JoinPass *pass;
    Conditions conditions;
    PragmaReader pragmas;
    GHashTable *guards;
    size_t bytes_read;
    int depth; // of includes
} Joiner;

// One visit to one file.
typedef struct {
    SourceFile *file;
    Guard *guard;
    const char *done; // all before this has been copied or dropped
    int line;         // of `done`
    guint outer_ifs;  // how many #if were open at its start
    bool has_once;
} Visit;

static Place place_of(const Visit *visit) {
    return (Place){visit->file, visit->line};
}

static void end_line(Joiner *joiner, const Visit *visit) {
    g_string_append_c(joiner->source->text, '\n');
    g_array_append_vals(joiner->source->places, &(Place){visit->file, visit->line}, 1);
}

// Dropped text leaves its line breaks behind.
static void advance(Joiner *joiner, Visit *visit, const char *to, bool keep) {
    while (visit->done < to) {
        const char *line_end = memchr(visit->done, '\n', (size_t)(to - visit->done));
        if (keep)
            g_string_append_len(joiner->source->text, visit->done, (line_end ? line_end : to) - visit->done);
        visit->done = line_end ? line_end + 1 : to;
        if (!line_end) break;
        end_line(joiner, visit);
        visit->line++;
    }
}

// Leaves the line open.
static void write_directive(Joiner *joiner, const Directive *directive) {
    g_string_append_printf(joiner->source->text, "#%s%s%s", directive->keyword, *directive->rest ? " " : "",
                           directive->rest);
}

// Comes after the text of a directive that starts a branch, and leaves the line open.
static void mark_region(Joiner *joiner, const Visit *visit) {
    g_autofree char *name = g_strdup_printf(REGION_MACRO "%u", conditions_region(&joiner->conditions));
    const Directive definition = {"define", name};
    end_line(joiner, visit);
    write_directive(joiner, &definition);
    conditions_follow(&joiner->conditions, &definition);
}

// Comes before the directive's text.
static bool follow_branch(Joiner *joiner, const Visit *visit, const Directive *directive, bool is_guard,
                          Error *error) {
    if (!conditions_branch(&joiner->conditions, directive, is_guard, error))
        return fail_in(error, "%s:%d", visit->file->path, visit->line);
    Segment segment = {joiner->source->text->len, conditions_region(&joiner->conditions)};
    g_array_append_val(joiner->source->segments, segment);
    return true;
}

static bool is_outside_own_ifs(const Joiner *joiner, const Visit *visit) {
    return conditions_depth(&joiner->conditions) <= visit->outer_ifs;
}

// A line of our own with #if or one of its relatives.
static bool add_own_branch(Joiner *joiner, const Visit *visit, Directive directive, bool is_guard,
                           Error *error) {
    if (!follow_branch(joiner, visit, &directive, is_guard, error)) return false;
    write_directive(joiner, &directive);
    if (directive_branch(&directive) != BRANCH_END) mark_region(joiner, visit);
    end_line(joiner, visit);
    return true;
}

static bool add_written_branch(Joiner *joiner, Visit *visit, Token token, const Directive *directive,
                               Error *error) {
    bool is_guard = visit->guard->is_written && is_outside_own_ifs(joiner, visit);
    if (!follow_branch(joiner, visit, directive, is_guard, error)) return false;
    advance(joiner, visit, token.start + token.length, true);
    if (directive_branch(directive) != BRANCH_END) mark_region(joiner, visit);
    return true;
}

// The compiler reports it only if it is not in a dead branch.
static void add_problem(Joiner *joiner, const Visit *visit, const Error *problem) {
    g_string_append_printf(joiner->source->text, "#error " SOURCE_PROBLEM "%u",
                           joiner->source->problems->len);
    g_ptr_array_add(joiner->source->problems, g_strdup(problem->message));
    end_line(joiner, visit);
}

static bool add_file(Joiner *joiner, SourceFile *file, Error *error);

static bool add_named_file(Joiner *joiner, const Visit *visit, const char *written, const char *name,
                           Error *error) {
    Error problem;
    SourceFile *file = includer_find(joiner->pass->includer, visit->file, written, name, &problem);
    if (!file) {
        add_problem(joiner, visit, &problem);
        return true;
    }
    return guards_allow_skipping(joiner->guards, file, &joiner->conditions) || add_file(joiner, file, error);
}

// The one file's name among the choices; "" if there is none, or more than one.
static const char *only_name(const GArray *choices) {
    const char *only = "";
    for (guint i = 0; i < choices->len; i++) {
        const char *name = g_array_index(choices, IncludeChoice, i).name;
        if (!is_file_name(name)) continue;
        if (*only && !g_str_equal(only, name)) return "";
        only = name;
    }
    return only;
}

static bool add_include(Joiner *joiner, const Visit *visit, const char *written, Error *error) {
    if (is_file_name(written)) return add_named_file(joiner, visit, written, written, error);
    Conditions *conditions = &joiner->conditions;
    g_autoptr(GArray) choices = include_choices(conditions, written);
    if (!choices) {
        Error problem;
        error_set(&problem, STATUS_BUILD,
                  "the macros of '#include %.100s' are too long, or are defined in over %d ways; write "
                  "#include \"name.h\"",
                  written, INCLUDE_MAX_CHOICES);
        add_problem(joiner, visit, &problem);
        return true;
    }
    // Each file that is read counts for a checkpoint, so a dead branch reads no more than it always has.
    if (choices->len == 1 || conditions_truth(conditions) == TRUTH_NO)
        return add_named_file(joiner, visit, written, only_name(choices), error);
    for (guint i = 0; i < choices->len; i++) {
        const IncludeChoice *choice = &g_array_index(choices, IncludeChoice, i);
        if (!add_own_branch(joiner, visit, (Directive){i ? "elif" : "if", choice->condition}, false, error) ||
            !add_named_file(joiner, visit, written, choice->name, error))
            return false;
    }
    return add_own_branch(joiner, visit, (Directive){"endif", ""}, false, error);
}

// Turns `#pragma once` into an include guard.
static bool add_once(Joiner *joiner, Visit *visit, Error *error) {
    Guard *guard = visit->guard;
    if (!is_outside_own_ifs(joiner, visit)) return true;
    visit->has_once = true;
    if (guard->macro) {
        if (!add_own_branch(joiner, visit, (Directive){"ifndef", guard->macro}, true, error)) return false;
    } else {
        guint index = 0;
        g_ptr_array_find(joiner->source->files, visit->file, &index);
        guard->macro = g_strdup_printf("RUNCL_ONCE_%u", index);
        conditions_open_certain(&joiner->conditions);
        write_directive(joiner, &(Directive){"ifndef", guard->macro});
        end_line(joiner, visit);
    }
    const Directive definition = {"define", guard->macro};
    conditions_follow(&joiner->conditions, &definition);
    write_directive(joiner, &definition);
    end_line(joiner, visit);
    return true;
}

// Acts on a directive that is no branch, and sets whether the driver gets it.
static bool follow_directive(Joiner *joiner, Visit *visit, const Directive *directive, bool *keep,
                             Error *error) {
    bool is_pragma = g_str_equal(directive->keyword, "pragma");
    *keep = false;
    if (g_str_equal(directive->keyword, "include")) return add_include(joiner, visit, directive->rest, error);
    if (is_pragma && g_str_equal(directive->rest, "once")) return add_once(joiner, visit, error);
    if (is_pragma && pragma_is_ours(directive->rest)) {
        if (joiner->pass->reads_pragmas)
            pragma_reader_take(&joiner->pragmas, directive->rest, place_of(visit));
        return true;
    }
    if (is_pragma) pragma_reader_check_spelling(&joiner->pragmas, directive->rest, place_of(visit));
    conditions_follow(&joiner->conditions, directive);
    // Some drivers would follow #line in their logs, and some would not.
    bool sets_line = g_str_equal(directive->keyword, "line") ||
                     (!*directive->keyword && g_ascii_isdigit(*directive->rest));
    *keep = !sets_line;
    return true;
}

static bool add_directive(Joiner *joiner, Visit *visit, Token token, Error *error) {
    g_auto(Directive) directive = directive_parse(token);
    // Dropped, so that no file named there is read, and an edit there costs no build.
    bool keep = !conditions_comment_out(&joiner->conditions);
    advance(joiner, visit, token.start, keep);
    if (directive_branch(&directive) != BRANCH_NONE)
        return add_written_branch(joiner, visit, token, &directive, error);
    if (keep && !follow_directive(joiner, visit, &directive, &keep, error)) return false;
    advance(joiner, visit, token.start + token.length, keep);
    return true;
}

static bool add_file(Joiner *joiner, SourceFile *file, Error *error) {
    // In GLSL, a backslash that blanks follow joins no lines.
    g_autofree char *text =
        joiner->source->is_glsl ? g_strdup(file->text) : text_with_plain_splices(file->text);
    size_t length = strlen(text);
    joiner->bytes_read += length + 1;
    if (joiner->bytes_read > SOURCE_MAX_BYTES || joiner->depth > SOURCE_MAX_DEPTH)
        return fail(error, STATUS_BUILD,
                    "%s: includes nest over %d deep or add up to over %zu MiB; add include guards",
                    file->path, SOURCE_MAX_DEPTH, SOURCE_MAX_BYTES >> 20);
    Visit visit = {.file = file,
                   .guard = guards_open(joiner->guards, file, text, &joiner->conditions),
                   .done = text,
                   .line = 1,
                   .outer_ifs = conditions_depth(&joiner->conditions)};
    joiner->depth++;
    Lexer lexer = {.at = text};
    for (Token token = lexer_next_directive(&lexer); token.kind != TOKEN_END;
         token = lexer_next_directive(&lexer))
        if (!add_directive(joiner, &visit, token, error)) return false;
    advance(joiner, &visit, text + length, true);
    end_line(joiner, &visit);
    // Else the file's last line would go on into whatever comes next.
    if (length > 0 && text[length - 1] == '\\') end_line(joiner, &visit);
    if (joiner->conditions.is_strict &&
        conditions_depth(&joiner->conditions) > visit.outer_ifs + visit.has_once)
        return fail(error, STATUS_BUILD, "%s: an #if is still open at the end; add its #endif", file->path);
    joiner->depth--;
    visit.guard->is_open = false;
    return !visit.has_once || add_own_branch(joiner, &visit, (Directive){"endif", ""}, true, error);
}

// The files stay, and so does `missing`: a later pass does not look for them again.
static void forget_earlier_pass(Source *source) {
    g_string_truncate(source->text, 0);
    GArray *arrays[] = {source->places, source->pragmas, source->regions, source->segments};
    for (size_t i = 0; i < G_N_ELEMENTS(arrays); i++) g_array_set_size(arrays[i], 0);
    GPtrArray *lists[] = {source->problems, source->warnings, source->defines};
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++) g_ptr_array_set_size(lists[i], 0);
}

static void add_defines(Source *source, const GPtrArray *defines) {
    for (guint i = 0; i < defines->len; i++) g_ptr_array_add(source->defines, g_strdup(defines->pdata[i]));
}

bool join_pass_run(Source *source, const JoinPass *pass, Preamble *found, Error *error) {
    forget_earlier_pass(source);
    g_auto(Preamble) preamble = preamble_new();
    preamble_add(&preamble, pass->from_pragmas->defines, pass->from_pragmas->compiler_options);
    preamble_add(&preamble, pass->given->defines, pass->given->compiler_options);
    g_autoptr(GHashTable) guards = guards_new();
    Joiner joiner = {.source = source, .pass = pass, .guards = guards};
    conditions_init(&joiner.conditions, source, &preamble);
    pragma_reader_init(&joiner.pragmas, source, &joiner.conditions, pass->given, pass->is_first);

    joiner.conditions.is_strict = source->is_glsl && !pass->reads_pragmas;

    bool ok = true;
    SourceFile *const main_alone[] = {source->files->pdata[0], NULL};
    for (SourceFile *const *file = pass->files ? pass->files : main_alone; ok && *file; file++)
        ok = add_file(&joiner, *file, error);
    const PictureOptions *of_pragmas = &joiner.pragmas.job->picture;
    preamble_add(found, joiner.pragmas.early_defines, of_pragmas->compiler_options);
    add_defines(source, of_pragmas->defines);
    add_defines(source, pass->given->defines);

    pragma_reader_clear(&joiner.pragmas);
    conditions_clear(&joiner.conditions);
    return ok;
}
