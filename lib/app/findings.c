#include "app/findings.h"

#include "run/load.h"
#include "source/diagnostics.h"
#include "source/outline.h"
#include "source/program_text.h"
#include "source/regions.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    int column;
    char *what, *kernel;
    long item[3]; // the lowest work-item; negative if none is known
    int count, log;
} Finding;

struct Findings {
    GTree *by_line; // a line of the joined source, or 0 if Oclgrind gives none -> Finding
    int logs;
    Job *job;
    Source *source;
    ProgramText program;
};

// A report is an unindented line, and indented ones that tell who did it and where.
static const char report_pattern[] =
    "^(?<fatal>OCLGRIND FATAL ERROR.*\\n)?"
    "(?<what>[A-Z].*?)(?: at (?<space>\\w+ memory) address.*| address 0x.*)?\\n"
    "\\tKernel: +(?<kernel>.*)\\n(?<details>(?:\\t.*\\n)*)";

static void free_finding(void *data) {
    Finding *finding = data;
    g_free(finding->what);
    g_free(finding->kernel);
    g_free(finding);
}

static int by_number(const void *a, const void *b, void *unused G_GNUC_UNUSED) {
    return GPOINTER_TO_INT(a) - GPOINTER_TO_INT(b);
}

Findings *findings_new(void) {
    Findings *findings = g_new0(Findings, 1);
    findings->by_line = g_tree_new_full(by_number, NULL, NULL, free_finding);
    return findings;
}

// The worker may be dead, so its program is put together again here. Values have no part in that.
static bool load_program(Findings *findings, const Command *command) {
    if (findings->job) return findings->program.text != NULL;
    Error ignored;
    if (!job_load_source(command->flags, command->words, &findings->job, &findings->source, &ignored))
        return false;
    findings->program = program_text(&findings->job->picture, findings->source, false, NULL, NULL);
    return true;
}

bool findings_can_follow_unset(Findings *findings, const Command *command) {
    if (!load_program(findings, command)) return true;
    Error ignored;
    g_autoptr(GArray) mispredicted = regions_possibly_mispredicted(findings->source);
    g_autoptr(Outline) outline = outline_new(findings->source, mispredicted, &ignored);
    return !outline || !(outline_has_name(outline, "image2d_t") || outline_has_name(outline, "image3d_t"));
}

static int number_after(const char *text, const char *label) {
    const char *found = text ? strstr(text, label) : NULL;
    return found ? (int)strtol(found + strlen(label), NULL, 10) : 0;
}

// Oclgrind quotes the line. One that is not the user's is in runcl's own kernels, which only pass a fault on.
static bool is_in_program(const Findings *findings, const char *location) {
    const char *end = location ? strchr(location, '\n') : NULL;
    g_autofree char *quote = end ? g_strndup(end + 1, strcspn(end + 1, "\n")) : g_strdup("");
    return strstr(findings->program.text, g_strstrip(quote)) != NULL;
}

static void note_item(Finding *finding, const char *details) {
    char *at = strstr(details, "Global(");
    if (!at) return;
    at += strlen("Global");
    long item[3];
    for (int axis = 0; axis < 3; axis++) item[axis] = *at ? strtol(at + 1, &at, 10) : 0;
    int axis = 2;
    while (axis > 0 && item[axis] == finding->item[axis]) axis--;
    if (finding->item[0] < 0 || item[axis] < finding->item[axis]) memcpy(finding->item, item, sizeof item);
}

static Finding *finding_new(const GMatchInfo *match, const char *location) {
    g_autofree char *space = g_match_info_fetch_named(match, "space");
    g_autofree char *said = g_match_info_fetch_named(match, "what");
    GString *what = g_string_new(said);
    what->str[0] = g_ascii_tolower(what->str[0]);
    g_string_replace(what, "controlflow", "a branch", 1);
    if (*space) g_string_append_printf(what, " in %s", space);
    Finding finding = {MAX(number_after(location, "(column "), 1), g_string_free(what, false),
                       g_match_info_fetch_named(match, "kernel"), .item = {-1}};
    return g_memdup2(&finding, sizeof finding);
}

static void add_report(Findings *findings, const GMatchInfo *match) {
    g_autofree char *details = g_match_info_fetch_named(match, "details");
    const char *location = strstr(details, "At line ");
    int line = MAX(number_after(location, "At line ") - findings->program.prelude_lines, 0);
    Finding *finding = g_tree_lookup(findings->by_line, GINT_TO_POINTER(line));
    if (!is_in_program(findings, location)) return;
    if (!finding) {
        finding = finding_new(match, location);
        g_tree_insert(findings->by_line, GINT_TO_POINTER(line), finding);
    }
    if (finding->log != findings->logs) finding->count = 0; // a second run meets the same faults again
    finding->log = findings->logs;
    finding->count++;
    note_item(finding, details);
}

char *findings_add_log(Findings *findings, const Command *command, const Worker *worker) {
    g_autofree char *path = g_strdup_printf("/dev/fd/%d", worker->driver_log);
    g_autofree char *log = NULL;
    if (!g_file_get_contents(path, &log, NULL, NULL) || !strstr(log, "\tKernel:") ||
        !load_program(findings, command))
        return NULL;
    findings->logs++;
    char *unsupported = NULL;
    g_autoptr(GRegex) regex = g_regex_new(report_pattern, G_REGEX_RAW | G_REGEX_MULTILINE, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(regex, log, 0, &match); g_match_info_matches(match); g_match_info_next(match, NULL)) {
        g_autofree char *fatal = g_match_info_fetch_named(match, "fatal");
        if (!*fatal)
            add_report(findings, match);
        else if (!unsupported)
            unsupported = g_match_info_fetch_named(match, "what");
    }
    return unsupported;
}

int findings_print(const Findings *findings) {
    g_autoptr(GString) text = g_string_new(NULL);
    for (GTreeNode *node = g_tree_node_first(findings->by_line); node; node = g_tree_node_next(node)) {
        const Finding *finding = g_tree_node_value(node);
        g_autoptr(GString) message = g_string_new(finding->what);
        if (finding->count > 1) g_string_append_printf(message, ", %d times", finding->count);
        g_string_append_printf(message, ", in kernel %s", finding->kernel);
        if (finding->item[0] >= 0)
            g_string_append_printf(message, ", first in work-item (%ld,%ld,%ld)", finding->item[0],
                                   finding->item[1], finding->item[2]);
        Place place = source_place(findings->source, GPOINTER_TO_INT(g_tree_node_key(node)));
        diagnostic_append(text, findings->source, place, finding->column, "error", message->str);
    }
    fputs(text->str, stderr);
    return g_tree_nnodes(findings->by_line);
}

void findings_free(Findings *findings) {
    g_tree_unref(findings->by_line);
    program_text_clear(&findings->program);
    source_free(findings->source);
    job_free(findings->job);
    g_free(findings);
}
