#include "source/diagnostics.h"

#include "source/habits.h"

#include <stdlib.h>
#include <string.h>

#define MAX_DIAGNOSTICS 50
#define MAX_QUOTED_BYTES 400

// PoCL:            error: FILE:3:20 <Spelling=FILE:1:5>: text
// Clang and NVIDIA: FILE:3:20: error: text
static const char pattern[] =
    "^(?|(error|warning|note): (.*?):(\\d+):(\\d+)(?: <Spelling=(.*?):(\\d+):(\\d+)>)?: ()(.*)"
    "|()(.*?):(\\d+):(\\d+): ()()()(?:fatal )?(error|warning|note): (.*))$";
enum {
    POCL_SEVERITY = 1,
    FILE_NAME,
    LINE,
    COLUMN,
    MACRO_FILE_NAME,
    MACRO_LINE,
    MACRO_COLUMN,
    CLANG_SEVERITY,
    MESSAGE,
    GROUPS
};

typedef struct {
    const Source *source;
    int prelude_lines;
    GString *text;
    GHashTable *seen;
    Outline *outline; // NULL until it is needed, or if the code cannot be read
    int count;        // of errors and warnings
    bool build_failed, tried_outline;
    bool has_error, is_complete, dropped_last, has_more;
} Rewriter;

static void quote_line(GString *text, Place place, int column) {
    g_autofree char *line = place_text(place);
    if (!*line || strlen(line) > MAX_QUOTED_BYTES) return;
    g_string_append_printf(text, "%5d | %s\n      | ", place.line, line);
    for (int i = 0; i < column - 1 && line[i]; i++) {
        bool continues_character = (line[i] & 0xc0) == 0x80;
        if (!continues_character) g_string_append_c(text, line[i] == '\t' ? '\t' : ' ');
    }
    g_string_append(text, "^\n");
}

void diagnostic_append(GString *text, const Source *source, Place place, int column, const char *severity,
                       const char *message) {
    if (!place.file) {
        g_string_append_printf(text, "%s: %s: %s\n", ((SourceFile *)source->files->pdata[0])->path, severity,
                               message);
        return;
    }
    g_string_append_printf(text, "%s:%d:%d: %s: %s\n", place.file->path, place.line, column, severity,
                           message);
    quote_line(text, place, column);
}

// Words of the driver's, or ours, that would mean nothing to the user.
static void translate(Rewriter *rewriter, GString *message) {
    g_string_replace(message, "'_cl_", "'", 0);
    g_string_replace(message, "call to 'rc__", "call to '", 0); // the functions of --fast-math
    const char *problem = source_problem(rewriter->source, message->str);
    if (!problem) return;
    g_string_assign(message, problem);
    rewriter->is_complete = true; // what follows a missing include is only its echo
}

static bool is_driver_header(const char *name) {
    return g_str_has_suffix(name, ".h") || g_str_has_prefix(name, "<built-in") ||
           g_str_has_prefix(name, "<scratch");
}

static int number_in(const char *text) {
    return (int)strtol(text, NULL, 10);
}

// PoCL's log has no notes, but tells where the text of a macro stands.
static void add_macro_note(const Rewriter *rewriter, char **groups, Place use, GString *text) {
    if (!*groups[MACRO_LINE] || is_driver_header(groups[MACRO_FILE_NAME])) return;
    Place place = source_place(rewriter->source, number_in(groups[MACRO_LINE]) - rewriter->prelude_lines);
    if (place.file && (place.file != use.file || place.line != use.line))
        diagnostic_append(text, rewriter->source, place, number_in(groups[MACRO_COLUMN]), "note",
                          "expanded from this macro");
}

static const Outline *outline_of(Rewriter *rewriter) {
    Error ignored;
    if (!rewriter->tried_outline) rewriter->outline = outline_new(rewriter->source, NULL, &ignored);
    rewriter->tried_outline = true;
    return rewriter->outline;
}

// Each cure is given once, where it first applies. It accepts NULL.
static void add_cure(Rewriter *rewriter, Place place, int column, const char *cure) {
    if (!cure || !place.file || !g_hash_table_add(rewriter->seen, g_strdup(cure))) return;
    g_string_append_printf(rewriter->text, "%s:%d:%d: note: %s\n", place.file->path, place.line, column,
                           cure);
}

static const char *find_cure(Rewriter *rewriter, char **groups, const char *message, bool is_error) {
    // Each search reads all the code, and warnings have no limit of their own.
    if (!is_error &&
        (rewriter->count >= MAX_DIAGNOSTICS || !warning_may_have_cure(message, rewriter->build_failed)))
        return NULL;
    if (!outline_of(rewriter)) return NULL;
    Position position = {number_in(groups[LINE]) - rewriter->prelude_lines, number_in(groups[COLUMN])};
    Position spelling = {0};
    if (!is_driver_header(groups[MACRO_FILE_NAME]))
        spelling = (Position){number_in(groups[MACRO_LINE]) - rewriter->prelude_lines,
                              number_in(groups[MACRO_COLUMN])};
    Complaint complaint = complaint_read(rewriter->outline, rewriter->source, message, position, spelling);
    return is_error ? cure_for_error(&complaint) : cure_for_warning(&complaint);
}

static void add_late_failure(Rewriter *rewriter, const char *log) {
    diagnostics_of_late_failure(rewriter->text, log, rewriter->source);
    guint at = 0;
    const char *cure = outline_of(rewriter) ? cure_for_link_error(rewriter->outline, log, &at) : NULL;
    if (!cure) return;
    Token name = outline_token(rewriter->outline, at);
    Place place = source_place(rewriter->source, name.line);
    if (place.file) add_cure(rewriter, place, diagnostic_column(name, place), cure);
}

static void add_diagnostic(Rewriter *rewriter, char **groups) {
    const char *severity = *groups[POCL_SEVERITY] ? groups[POCL_SEVERITY] : groups[CLANG_SEVERITY];
    bool is_error = g_str_equal(severity, "error");
    int line = number_in(groups[LINE]) - rewriter->prelude_lines;
    bool in_driver_header = is_driver_header(groups[FILE_NAME]);
    // A missing brace is noticed at the very end, after the lines of regions_query().
    int last_line = (int)rewriter->source->places->len;
    Place place = in_driver_header ? (Place){0} : source_place(rewriter->source, MIN(line, last_line));
    bool is_note = g_str_equal(severity, "note");
    bool is_noise = (!is_error && !place.file) || strstr(groups[MESSAGE], "overriding noinline");
    if (!is_note) rewriter->dropped_last = is_noise;
    if (is_noise || rewriter->dropped_last) return;
    if (!is_note && rewriter->count >= MAX_DIAGNOSTICS && rewriter->has_error) {
        rewriter->is_complete = rewriter->has_more = true;
        return;
    }

    g_autoptr(GString) message = g_string_new(groups[MESSAGE]);
    translate(rewriter, message);
    if (line < 1 && !in_driver_header) g_string_append(message, " (in a -D option)");
    GString *whole = g_string_new(NULL);
    diagnostic_append(whole, rewriter->source, place, number_in(groups[COLUMN]), severity, message->str);
    add_macro_note(rewriter, groups, place, whole);
    char *text = g_string_free(whole, false);
    if (!g_hash_table_add(rewriter->seen, text)) return;
    g_string_append(rewriter->text, text);
    if (!is_note)
        add_cure(rewriter, place, number_in(groups[COLUMN]),
                 find_cure(rewriter, groups, message->str, is_error));
    rewriter->has_error |= is_error;
    rewriter->count += !is_note;
}

char *diagnostics_from_log(const char *log, const Source *source, int prelude_lines, bool failed) {
    if (!failed && !strstr(log, "warning")) return g_strdup("");
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW | G_REGEX_MULTILINE, 0, NULL);
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Rewriter rewriter = {source, prelude_lines, g_string_new(NULL), .seen = seen, .build_failed = failed};
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(regex, log, 0, &match); !rewriter.is_complete && g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_auto(GStrv) groups = g_match_info_fetch_all(match);
        if (g_strv_length(groups) == GROUPS) add_diagnostic(&rewriter, groups);
    }
    if (rewriter.has_more || (!rewriter.is_complete && strstr(log, "too many errors emitted")))
        diagnostic_append(rewriter.text, source, (Place){0}, 0, "note",
                          "there are more errors; mend these, and build again");
    if (failed && !rewriter.has_error) add_late_failure(&rewriter, log);
    outline_free(rewriter.outline);
    return g_string_free(rewriter.text, false);
}
