#include "run/check.h"

#include "run/remarks.h"
#include "source/diagnostics.h"

#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

#define MAX_PASS_ITEMS 40000 // over all its repeats; Oclgrind manages a few thousand a second
#define KEPT_REPEATS 2
#define MAX_SETUP_REPEATS 32 // a sort or a scan, which later kernels rely on, takes one for each bit
#define KEPT_ITEMS 512       // at each end of the range, where overruns are

static void shorten_passes(Run *run) {
    g_autoptr(GString) notes = g_string_new(NULL);
    FOR_EACH_STEP (step, run->plan) {
        StepInfo info = engine_step_info(run->engine, step);
        double items = (double)info.range.items * (double)info.repeat;
        if ((!step->pass && run->plan->has_picture) || items <= MAX_PASS_ITEMS) continue;
        bool is_short_setup = step->pass && step->pass->once && info.repeat <= MAX_SETUP_REPEATS &&
                              info.range.items <= MAX_PASS_ITEMS;
        if (is_short_setup) continue;
        engine_shorten_pass(run->engine, step, KEPT_REPEATS, KEPT_ITEMS);
        g_autofree char *note = g_strdup_printf(
            "pass %s has %.0f work-items in all, so only its first repeats and the ends of its range are "
            "checked; give it at most %d to check all",
            step_label(step), items, MAX_PASS_ITEMS);
        diagnostic_append(notes, run->session->source, (Place){0}, 0, "note", note);
    }
    run_send_text(run, MESSAGE_DIAGNOSTICS, notes->str);
}

// Memory that was made for the whole picture hides an overrun in the small one.
static void warn_of_large_memory(Run *run) {
    PictureShape shape = engine_shape(run->engine);
    const size_t *whole = shape.whole_size.axes;
    size_t whole_pixels = extent_count(shape.whole_size);
    if (whole_pixels == (size_t)shape.width * (size_t)shape.height) return;
    FOR_EACH_RESOURCE (resource, run->plan) {
        const Input *input = engine_input(run->engine, resource);
        if (input->count > 0 && input->count % whole_pixels == 0 && !input->is_texture)
            run_warn(
                run,
                "'%s' is still as large as for %zux%zu pixels, so an overrun of it may go unseen; give it a "
                "count from width and height, or check with --size %zux%zu",
                resource->name, whole[0], whole[1], whole[0], whole[1]);
    }
}

void check_prepare(Run *run) {
    shorten_passes(run);
    warn_of_large_memory(run);
}

// Otherwise each finding would be counted again.
static void close_log(void) {
    fflush(stdout);
    int nothing = open("/dev/null", O_WRONLY | O_CLOEXEC);
    dup2(nothing, STDERR_FILENO);
    dup2(nothing, STDOUT_FILENO); // and the kernel's printf repeated
    close(nothing);
}

static bool pass_uses_output(const Plan *plan) {
    FOR_EACH_STEP (step, plan)
        FOR_EACH_BINDING (binding, step)
            if (step->pass && binding_is_output(binding)) return true;
    return false;
}

bool check_pixels(Run *run, Error *error) {
    Report *report = run->report;
    if (!run->plan->has_picture || pass_uses_output(run->plan) || engine_shape(run->engine).band_count > 1)
        return true;
    close_log();
    Faults nans = {0};
    if (!engine_find_unwritten(run->engine, (Moment){run_end_frame(run) - 1, 0}, &report->unwritten, &nans,
                               error))
        return false;
    if (!report->nans.count && !report->dropped.count) report->nans = nans;
    return true;
}
