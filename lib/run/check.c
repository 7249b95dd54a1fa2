// --check in the worker: keeps heavy passes short, and looks at the pixels, which Oclgrind knows nothing of.
#include "run/inspect.h"

#include "base/pages.h"
#include "run/remarks.h"
#include "source/diagnostics.h"

#include <fcntl.h>
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#define MAX_PASS_ITEMS 40000 // over all its repeats; Oclgrind manages a few thousand a second
#define KEPT_REPEATS 2
#define MAX_SETUP_REPEATS 32 // a sort or a scan, which later kernels rely on, takes one for each bit
#define KEPT_ITEMS 512       // at each end of the range, where overruns are
#define FIRST_FILLER 0xa5
#define SECOND_FILLER 0x5a

void check_shorten_passes(Run *run) {
    g_autoptr(GString) notes = g_string_new(NULL);
    FOR_EACH_STEP (step, run->plan) {
        Launch *launch = &run->renderer->launches[step - run->plan->steps];
        const Range *range = &launch->range;
        double items = (double)range->items * (double)launch->repeat;
        if (!step->pass || items <= MAX_PASS_ITEMS) continue;
        if (step->pass->once && launch->repeat <= MAX_SETUP_REPEATS && range->items <= MAX_PASS_ITEMS)
            continue;
        int last = range->dimensions - 1;
        launch->repeat = MIN(launch->repeat, KEPT_REPEATS);
        if (range->can_slice)
            launch->ends_only = round_up(MAX(KEPT_ITEMS / range_unit_items(range), 1), range->group[last]);
        g_autofree char *note = g_strdup_printf(
            "pass %s has %.0f work-items in all, so only its first repeats and the ends of its range are "
            "checked; give it at most %d to check all",
            step->kernel->name, items, MAX_PASS_ITEMS);
        diagnostic_append(notes, run->source, (Place){0}, 0, "note", note);
    }
    run_send_text(run, MESSAGE_DIAGNOSTICS, notes->str);
}

void check_warn_of_large_memory(Run *run) {
    const Renderer *renderer = run->renderer;
    size_t whole_pixels = extent_count(renderer->whole_size);
    if (whole_pixels == (size_t)renderer->width * (size_t)renderer->height) return;
    for (guint i = 0; i < run->plan->resources->len; i++) {
        const Resource *resource = run->plan->resources->pdata[i];
        size_t count = renderer_store(renderer, resource)->input.count;
        if (count > 0 && count % whole_pixels == 0)
            run_warn(
                run,
                "'%s' is still as large as for %zux%zu pixels, so an overrun of it may go unseen; give it a "
                "count from width and height, or check with --size %zux%zu",
                resource->name, renderer->whole_size.axes[0], renderer->whole_size.axes[1],
                renderer->whole_size.axes[0], renderer->whole_size.axes[1]);
    }
}

// Otherwise each finding would be counted again.
static void close_log(void) {
    fflush(stdout);
    int nothing = open("/dev/null", O_WRONLY | O_CLOEXEC);
    dup2(nothing, STDERR_FILENO);
    dup2(nothing, STDOUT_FILENO); // and the kernel's printf repeated
    close(nothing);
}

// Runs the entry kernel over an output full of `filler`, and returns what is there afterwards.
static uint8_t *render_over(Renderer *renderer, Moment moment, uint8_t filler, size_t bytes, Error *error) {
    g_autofree uint8_t *pixels = memset(g_malloc(bytes), filler, bytes);
    Memory *buffer = contents_use(renderer_output(renderer), false, true, error);
    Canvas canvas;
    bool ok = buffer && memory_write(buffer, (Span){pixels, bytes}, error) &&
              renderer_run_entry(renderer, moment, error) && renderer_canvas(renderer, &canvas, error) &&
              memory_read(canvas.buffer, pixels, bytes, error);
    return ok ? g_steal_pointer(&pixels) : NULL;
}

static bool is_all(const uint8_t *bytes, size_t count, uint8_t value) {
    return bytes[0] == value && memcmp(bytes, bytes + 1, count - 1) == 0;
}

// A sample is unwritten if it keeps both of two fillers. `second` may be NULL, and then the first decides.
static Faults find_faults(const Renderer *renderer, const uint8_t *first, const uint8_t *second,
                          Faults *nans) {
    const PictureOptions *options = renderer->plan->options;
    size_t sample_bytes = scalars[renderer->pixels.type].bytes;
    Faults unwritten = {0};
    for (size_t i = 0; i < (size_t)renderer->render_width * (size_t)renderer->render_height; i++) {
        bool is_unwritten = false;
        bool is_nan = false;
        for (size_t channel = 0; channel < (size_t)renderer->pixels.channels; channel++) {
            size_t at = i * pixel_bytes(renderer->pixels) + channel * sample_bytes;
            is_unwritten |= is_all(first + at, sample_bytes, FIRST_FILLER) &&
                            (!second || is_all(second + at, sample_bytes, SECOND_FILLER));
            is_nan |= isnan(scalar_load(renderer->pixels.type, first + at));
        }
        size_t row = i / (size_t)renderer->render_width / (size_t)options->aa;
        if (options->flip) row = (size_t)renderer->height - 1 - row;
        size_t pixel =
            row * (size_t)renderer->width + i % (size_t)renderer->render_width / (size_t)options->aa;
        faults_add(&unwritten, (Faults){is_unwritten, pixel}, 0);
        faults_add(nans, (Faults){is_nan, pixel}, 0);
    }
    return unwritten;
}

bool check_pixels(Run *run, Moment moment, Error *error) {
    Renderer *renderer = run->renderer;
    Report *report = run->report;
    bool pass_has_output = false;
    FOR_EACH_STEP (step, run->plan)
        FOR_EACH_BINDING (binding, step)
            pass_has_output |= step->pass && binding->resource && binding->resource->role == ROLE_OUTPUT;
    if (pass_has_output || run->job->picture.bands) return true;
    close_log();
    size_t bytes =
        (size_t)renderer->render_width * (size_t)renderer->render_height * pixel_bytes(renderer->pixels);
    g_autofree uint8_t *first = render_over(renderer, moment, FIRST_FILLER, bytes, error);
    if (!first) return false;
    Faults nans = {0};
    bool has_suspects = find_faults(renderer, first, NULL, &nans).count > 0;
    if (!report->nans.count && !report->dropped.count) report->nans = nans;
    if (!has_suspects) return true;
    g_autofree uint8_t *second = render_over(renderer, moment, SECOND_FILLER, bytes, error);
    if (second) report->unwritten = find_faults(renderer, first, second, &nans);
    return second != NULL;
}
