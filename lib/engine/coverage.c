// A pixel that is still zero may be black, or unwritten. To tell which, its bits are inverted, and the entry
// kernel runs again.
#include "engine/coverage.h"

#include "base/pages.h"
#include "engine/simulate.h"

#include <string.h>

// A range that is too small, or groups of the wrong size, leave gaps in this many rows at the end. Other
// kernels get one row, since sixteen add a tenth to a warm 4K picture on a GPU.
#define LAST_ROWS 16
#define SMALL_PIXELS ((size_t)128 * 128) // all of these are looked at

// The last rows of the output.
typedef struct {
    Renderer *renderer;
    size_t first_pixel, pixels;
    size_t pixel_bytes;
    uint8_t *rendered, *tried;
} LastRows;

static bool can_run_twice(const Renderer *renderer) {
    const Plan *plan = renderer->plan;
    const Step *entry = plan_entry(plan);
    if (!plan->has_picture || plan->shown || plan->options->bands || entry->traits.prints ||
        renderer->setup.traces || variables_exist(plan->variables))
        return false;
    FOR_EACH_BINDING (binding, entry)
        if (binding->kind == BIND_PREVIOUS ||
            (binding_is_output(binding) ? binding->access.reads : binding->access.writes))
            return false;
    return true;
}

static bool pass_writes_output(const Plan *plan) {
    FOR_EACH_STEP (step, plan)
        FOR_EACH_BINDING (binding, step)
            if (step->pass && binding_is_output(binding) && binding->access.writes) return true;
    return false;
}

static bool read_rows(const LastRows *rows, uint8_t *to, Error *error) {
    Memory *buffer = contents_use(renderer_output(rows->renderer), false, false, error);
    return buffer && memory_read_at(buffer, rows->first_pixel * rows->pixel_bytes, to,
                                    rows->pixels * rows->pixel_bytes, error);
}

static bool write_rows(const LastRows *rows, const uint8_t *from, Error *error) {
    Memory *buffer = contents_use(renderer_output(rows->renderer), false, true, error);
    return buffer && memory_write_at(buffer, rows->first_pixel * rows->pixel_bytes,
                                     (Span){from, rows->pixels * rows->pixel_bytes}, error);
}

static bool has_zero_pixel(const LastRows *rows) {
    for (size_t i = 0; i < rows->pixels; i++) {
        const uint8_t *pixel = rows->rendered + i * rows->pixel_bytes;
        size_t zeros = 0;
        while (zeros < rows->pixel_bytes && pixel[zeros] == 0) zeros++;
        if (zeros == rows->pixel_bytes) return true;
    }
    return false;
}

static bool is_still_inverted(const LastRows *rows, size_t first, size_t bytes) {
    for (size_t at = first; at < first + bytes; at++)
        if ((rows->tried[at] ^ rows->rendered[at]) != UINT8_MAX) return false;
    return true;
}

// The first that is still inverted, or else the number of pixels.
static size_t find_unwritten(const LastRows *rows) {
    for (size_t i = 0; i < rows->pixels; i++)
        if (is_still_inverted(rows, i * rows->pixel_bytes, rows->pixel_bytes)) return i;
    return rows->pixels;
}

// A pass shows through if the entry kernel leaves any channel alone.
static bool writes_every_channel(const LastRows *rows) {
    PixelLayout layout = rows->renderer->pixels;
    size_t bytes = scalars[layout.type].bytes;
    for (size_t i = 0; i < rows->pixels; i++)
        for (size_t channel = 0; channel < (size_t)layout.channels; channel++)
            if (is_still_inverted(rows, i * rows->pixel_bytes + channel * bytes, bytes)) return false;
    return true;
}

// Unless `end_units` is 0, only the ends of the range run.
static bool try_entry(LastRows *rows, Moment moment, size_t end_units, size_t *unwritten, Error *error) {
    Launch *launch = renderer_launch(rows->renderer, plan_entry(rows->renderer->plan));
    uint64_t launches = launch->count;
    launch->ends_only = end_units;
    bool ok = renderer_run_entry(rows->renderer, moment, error) && read_rows(rows, rows->tried, error);
    launch->ends_only = 0;
    launch->count = launches;
    *unwritten = find_unwritten(rows);
    return ok;
}

static bool try_rows(LastRows *rows, Moment moment, size_t *unwritten, Error *error) {
    const Step *entry = plan_entry(rows->renderer->plan);
    const Range *range = &renderer_launch(rows->renderer, entry)->range;
    for (size_t i = 0; i < rows->pixels * rows->pixel_bytes; i++) rows->tried[i] = ~rows->rendered[i];
    if (!write_rows(rows, rows->tried, error)) return false;

    // Most kernels write the last rows from one end of their range, which spares running the rest.
    bool tries_ends = rows->first_pixel > 0 && range->can_slice && !entry->over && !entry->counts;
    size_t end_units =
        tries_ends ? round_up(rows->pixels / range_unit_items(range) + 1, range->group[range->dimensions - 1])
                   : 0;
    if (tries_ends && !try_entry(rows, moment, end_units, unwritten, error)) return false;
    if ((!tries_ends || *unwritten < rows->pixels) && !try_entry(rows, moment, 0, unwritten, error))
        return false;
    return write_rows(rows, rows->rendered, error);
}

bool renderer_check_coverage(Renderer *renderer, Moment moment, Coverage *coverage, Error *error) {
    *coverage = (Coverage){0};
    if (!can_run_twice(renderer)) return true;

    const Plan *plan = renderer->plan;
    const Step *entry = plan_entry(plan);
    size_t width = (size_t)renderer->render_width;
    size_t all = width * (size_t)renderer->render_height;
    bool follows_pass = pass_writes_output(plan);
    bool looks_at_all = follows_pass || all <= SMALL_PIXELS || renderer->setup.coverage == COVERAGE_ALL;
    bool is_suspect = entry->traits.numbers_groups || entry->over || entry->counts;
    // A second run of the whole range would double the time of every picture with black in it.
    if (!looks_at_all && !is_suspect && !renderer_launch(renderer, entry)->range.can_slice) return true;

    size_t pixels = looks_at_all ? all : MIN((is_suspect ? LAST_ROWS : 1) * width, all);
    size_t bytes = pixels * pixel_bytes(renderer->pixels);
    g_autoptr(GBytes) memory = pages_new(2 * bytes, error);
    if (!memory) return false;
    LastRows rows = {renderer,
                     all - pixels,
                     pixels,
                     pixel_bytes(renderer->pixels),
                     pages_data(memory),
                     (uint8_t *)pages_data(memory) + bytes};
    if (!read_rows(&rows, rows.rendered, error)) return false;
    if (!follows_pass && !has_zero_pixel(&rows)) return true;

    size_t unwritten = 0;
    // A kernel that strays must not run again.
    if (!renderer_check_guards(renderer, error) || !try_rows(&rows, moment, &unwritten, error)) return false;
    int aa = plan->options->aa;
    int row = (int)((rows.first_pixel + unwritten) / width) / aa;
    *coverage = (Coverage){.hides_passes = follows_pass && writes_every_channel(&rows),
                           .has_gap = !follows_pass && unwritten < pixels,
                           .x = (int)(unwritten % width) / aa,
                           .y = plan->options->flip ? renderer->height - 1 - row : row};
    return true;
}
