// --check: condenses Oclgrind's log, and looks at the pixels, which Oclgrind knows nothing of.
#include "render/inspect.h"

#include "job/diagnostics.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    int line, column; // in the joined source; line 0 if Oclgrind gives none
    char *what, *item;
    int count;
} Finding;

static void free_finding(void *data) {
    Finding *finding = data;
    g_free(finding->what);
    g_free(finding->item);
    g_free(finding);
}

// A report is an unindented line, and indented ones that tell who did it and where.
static const char report_pattern[] = "^(?<what>[A-Z].*?)(?: at (?<space>\\w+ memory) address.*| address "
                                     "0x.*)?\\n(?<details>\\tKernel:.*\\n(?:\\t.*\\n)*)";

static void add_report(GPtrArray *findings, const GMatchInfo *match, int prelude_lines) {
    g_autofree char *details = g_match_info_fetch_named(match, "details");
    const char *at = strstr(details, "At line ");
    const char *column = at ? strstr(at, "(column ") : NULL;
    int line = at ? MAX((int)strtol(at + strlen("At line "), NULL, 10) - prelude_lines, 0) : 0;
    for (guint i = 0; i < findings->len; i++) {
        Finding *earlier = findings->pdata[i];
        if (earlier->line != line) continue;
        earlier->count++;
        return;
    }
    g_autofree char *what = g_match_info_fetch_named(match, "what");
    g_autofree char *space = g_match_info_fetch_named(match, "space");
    const char *item = strstr(details, "Global(");
    *what = g_ascii_tolower(*what);
    Finding finding = {
        line, column ? (int)strtol(column + strlen("(column "), NULL, 10) : 1,
        g_strconcat(what, *space ? " in " : "", space, NULL),
        item ? g_strndup(item + strlen("Global("), strcspn(item + strlen("Global("), ")")) : NULL, 1};
    g_ptr_array_add(findings, g_memdup2(&finding, sizeof finding));
}

static int by_line(const void *a, const void *b) {
    return (*(Finding *const *)a)->line - (*(Finding *const *)b)->line;
}

void check_send_findings(Run *run) {
    g_autofree char *log = NULL;
    if (!g_file_get_contents("/dev/stderr", &log, NULL, NULL)) return;
    g_autoptr(GPtrArray) findings = g_ptr_array_new_with_free_func(free_finding);
    g_autoptr(GRegex) regex = g_regex_new(report_pattern, G_REGEX_RAW | G_REGEX_MULTILINE, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(regex, log, 0, &match); g_match_info_matches(match); g_match_info_next(match, NULL))
        add_report(findings, match, run->prelude_lines);
    g_ptr_array_sort(findings, by_line);
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint i = 0; i < findings->len; i++) {
        const Finding *finding = findings->pdata[i];
        g_autoptr(GString) message = g_string_new(finding->what);
        if (finding->count > 1) g_string_append_printf(message, ", %d times", finding->count);
        if (finding->item) g_string_append_printf(message, ", first in work-item (%s)", finding->item);
        diagnostic_append(text, run->source, source_place(run->source, finding->line),
                          MAX(finding->column, 1), "error", message->str);
    }
    run->report->findings = (int)findings->len;
    run_send_text(run, MESSAGE_DIAGNOSTICS, text->str);
}

// Runs the entry kernel over an output full of `filler`, and returns what is there afterwards.
static uint8_t *render_over(Scene *scene, Moment moment, uint8_t filler, size_t bytes, Error *error) {
    g_autofree uint8_t *pixels = memset(g_malloc(bytes), filler, bytes);
    Memory *buffer = contents_use(scene_output(scene), false, true, error);
    Canvas canvas;
    bool ok = buffer && memory_write(buffer, (Span){pixels, bytes}, error) &&
              scene_run_entry(scene, moment, error) && scene_canvas(scene, &canvas, error) &&
              memory_read(canvas.buffer, pixels, bytes, error);
    return ok ? g_steal_pointer(&pixels) : NULL;
}

// A sample is unwritten if it keeps both of two fillers.
bool check_pixels(Run *run, Moment moment, Error *error) {
    const uint8_t fillers[] = {0xa5, 0x5a};
    Scene *scene = run->scene;
    check_send_findings(run); // before the launches below repeat them
    FOR_EACH_STEP (step, run->plan)
        FOR_EACH_BINDING (binding, step)
            if (step->pass && binding->resource && binding->resource->role == ROLE_OUTPUT)
                return true; // a pass may write them
    if (run->job->bands) return true;
    size_t count = (size_t)scene->render_width * (size_t)scene->render_height;
    size_t bytes = count * pixel_bytes(scene->pixels);
    g_autofree uint8_t *first = render_over(scene, moment, fillers[0], bytes, error);
    g_autofree uint8_t *second = first ? render_over(scene, moment, fillers[1], bytes, error) : NULL;
    if (!second) return false;
    size_t sample_bytes = scalars[scene->pixels.type].bytes;
    Faults nans = {0};
    for (size_t i = 0; i < count; i++) {
        bool is_unwritten = false;
        bool is_nan = false;
        for (size_t channel = 0; channel < (size_t)scene->pixels.channels; channel++) {
            size_t at = i * pixel_bytes(scene->pixels) + channel * sample_bytes;
            bool kept = true;
            for (size_t k = at; k < at + sample_bytes; k++)
                kept = kept && first[k] == fillers[0] && second[k] == fillers[1];
            is_unwritten |= kept;
            is_nan |= isnan(scalar_load(scene->pixels.type, first + at));
        }
        size_t row = i / (size_t)scene->render_width / (size_t)run->job->aa;
        if (run->job->flip) row = (size_t)scene->height - 1 - row;
        size_t pixel = row * (size_t)scene->width + i % (size_t)scene->render_width / (size_t)run->job->aa;
        faults_add(&run->report->unwritten, (Faults){is_unwritten, pixel}, 0);
        faults_add(&nans, (Faults){is_nan, pixel}, 0);
    }
    if (!run->report->nans.count && !run->report->dropped.count) run->report->nans = nans;
    return true;
}
