// Drives one engine with no worker and no sink, by commands on standard input:
//
//     number NAME VALUE   file NAME PATH   put a value, or an input, in place of the job's own
//     render FRAME        restart          read NAME, which prints a buffer's extent and its floats
//
// usage: engineplay RUNCL-ARGUMENTS...
#include "options/words.h"
#include "plan/missing.h"
#include "run/session.h"

#include <stdio.h>
#include <stdlib.h>

static bool render(Engine *engine, int frame, Error *error) {
    const Plan *plan = engine_make_plan(engine, error);
    Moment moment = {frame, 0};
    RowSpan rows;
    Faults dropped;
    if (!plan || !plan_check_complete(plan, error) || !engine_load(engine, &(EngineSetup){0}, error) ||
        !engine_prepare(engine, moment, error) || !engine_begin_band(engine, 0, &rows, error))
        return false;
    for (; moment.sample < picture_max_samples(plan->options); moment.sample++)
        if (!engine_render(engine, moment, error)) return false;
    return engine_end_band(engine, &dropped, error);
}

// Of the output, it is the picture.
static bool find_buffer(Engine *engine, const Resource *resource, BufferView *view, Error *error) {
    if (resource->role != ROLE_OUTPUT) return engine_view_buffer(engine, resource, false, view, error);
    Canvas canvas;
    if (!engine_canvas(engine, &canvas, error)) return false;
    *view = (BufferView){.buffer = canvas.buffer,
                         .bytes = (size_t)canvas.width * (size_t)canvas.height * pixel_bytes(canvas.pixels)};
    return true;
}

static bool print_buffer(Engine *engine, const char *name, Error *error) {
    const Resource *resource = plan_resource(engine_make_plan(engine, error), name);
    if (!resource) return fail(error, STATUS_USAGE, "there is no buffer '%s'", name);
    BufferView view;
    if (!find_buffer(engine, resource, &view, error)) return false;
    g_autofree float *floats = g_malloc(view.bytes);
    if (!memory_read(view.buffer, floats, view.bytes, error)) return false;
    Extent extent = engine_input(engine, resource)->extent;
    printf("%zux%zu of %zu bytes:", extent.axes[0], MAX(extent.axes[1], 1),
           view.bytes / extent_count(extent));
    for (size_t i = 0; i < view.bytes / sizeof *floats; i++) printf(" %g", (double)floats[i]);
    putchar('\n');
    return true;
}

static void set_value(Engine *engine, char **words) {
    g_autoptr(GArray) overrides = overrides_new();
    if (g_str_equal(words[0], "number"))
        overrides_add_numbers(overrides, words[1], &(Numbers){1, {strtold(words[2], NULL)}}, "the test");
    else
        overrides_add_text(overrides, words[1], words[2], "the test");
    engine_set_values(engine, overrides);
}

static bool obey(Engine *engine, char *line, Error *error) {
    g_auto(GStrv) words = g_strsplit(g_strstrip(line), " ", 3);
    guint count = g_strv_length(words);
    if (count == 2 && g_str_equal(words[0], "render"))
        return render(engine, (int)strtol(words[1], NULL, 10), error);
    if (count == 2 && g_str_equal(words[0], "read")) return print_buffer(engine, words[1], error);
    if (count == 1 && g_str_equal(words[0], "restart"))
        engine_restart(engine);
    else if (count == 3)
        set_value(engine, words);
    else
        return fail(error, STATUS_USAGE, "unknown command '%s'", line);
    return true;
}

static bool play(Session *session, Error *error) {
    if (!session_load(session, -1, error)) return false;
    if (!engine_build(session->engine, error)) return false;
    for (char line[1024]; fgets(line, sizeof line, stdin);)
        if (!obey(session->engine, line, error)) return false;
    return true;
}

int main(int argc, char **argv) {
    Error error;
    g_autoptr(Job) flags = job_new();
    Session session = {.words = argv + (argc > 0), .flags = flags};
    bool ok = job_apply_words(flags, session.words, false, &error) && play(&session, &error);
    if (!ok) fprintf(stderr, "%s\n", error.message);
    session_close(&session);
    return ok ? 0 : (int)error.status;
}
