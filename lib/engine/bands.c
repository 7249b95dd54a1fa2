#include "engine/bands.h"

#include "base/pages.h"
#include "image/stats.h"

// Enough to keep every core busy with a band, and little beside the driver's own memory.
#define BAND_BYTES ((size_t)24 << 20)

#define BAND_KERNEL "runcl_band"

// A kernel that calls the entry kernel with the output moved back by its own last argument, a number of
// bytes, so that a band's pixels land at the start of a small buffer. `required` is the entry kernel's
// reqd_work_group_size, or zeros.
static char *band_kernel_text(const Plan *plan, const size_t required[3]) {
    const Step *entry = plan_entry(plan);
    g_autoptr(GString) parameters = g_string_new(NULL);
    g_autoptr(GString) call = g_string_new(NULL);
    FOR_EACH_BINDING (binding, entry) {
        int index = (int)(binding - entry->bindings);
        g_autofree char *declaration = argument_declaration(binding->argument);
        g_string_append_printf(parameters, "%s runcl_%d, ", declaration, index);
        if (index > 0) g_string_append(call, ", ");
        if (binding_is_output(binding))
            g_string_append_printf(call, "(%s)((global char *)runcl_%d - runcl_shift)", declaration, index);
        else
            g_string_append_printf(call, "runcl_%d", index);
    }
    // ROCm launches no group of over 256 without it.
    g_autofree char *attribute = g_strdup_printf("__attribute__((reqd_work_group_size(%zu, %zu, %zu))) ",
                                                 required[0], required[1], required[2]);
    return g_strdup_printf("%skernel void " BAND_KERNEL "(%sulong runcl_shift) { %s(%s); }\n",
                           required[0] ? attribute : "", parameters->str, entry->kernel->name, call->str);
}

// Definitions that make a kernel see this whole range, although only a band of it is launched.
static char *band_range_text(const size_t range[2]) {
    return g_strdup_printf("#define get_global_size(d) ((size_t)((d) == 0 ? %zu : (d) == 1 ? %zu : 1))\n"
                           "#define get_global_offset(d) ((size_t)0)\n"
                           "#define get_num_groups(d) (get_global_size(d) / get_local_size(d))\n"
                           "#define get_group_id(d) (get_global_id(d) / get_local_size(d))\n",
                           range[0], range[1]);
}

// The fewest rows whose units fill whole groups.
static size_t rows_of_whole_groups(size_t group, size_t units_in_row) {
    size_t rows = 1;
    while (rows * units_in_row % group != 0) rows++;
    return rows;
}

static bool fills_scratch(const Step *step) {
    FOR_EACH_BINDING (binding, step)
        if (binding->resource && resource_is_scratch(binding->resource) && binding->argument->writable)
            return true;
    return false;
}

static bool reads_scratch(const Step *step) {
    FOR_EACH_BINDING (binding, step)
        if (binding->resource && resource_is_scratch(binding->resource)) return true;
    return false;
}

static bool check_plan(const Renderer *renderer, Error *error) {
    const PictureOptions *options = renderer->plan->options;
    FOR_EACH_STEP (step, renderer->plan) {
        FOR_EACH_BINDING (binding, step)
            if (binding_is_output(binding) && (step->pass || binding->resource->image))
                return fail(error, STATUS_USAGE,
                            "%s: --bands needs an output that is a pointer, and that no pass uses",
                            options->source);
        if (picture_takes_samples(options) &&
            (step->pass ? step->pass->each_sample : renderer->plan->samples_carry_state))
            return fail(error, STATUS_USAGE,
                        "%s: --bands takes the samples band by band, so they cannot share state or passes; "
                        "make the buffers const, or leave out --bands",
                        options->source);
        if (options->samples > 1 && step->pass && fills_scratch(step) &&
            reads_scratch(plan_entry(renderer->plan)))
            return fail(error, STATUS_USAGE,
                        "%s: --bands takes the samples band by band, so what pass %s leaves in a scratch "
                        "buffer would reach the first band only; leave out --bands",
                        options->source, step->kernel->name);
    }
    return true;
}

// How far one row of the picture reaches along the last axis of the range.
static size_t units_in_row(const Renderer *renderer, const Range *range) {
    size_t aa = (size_t)renderer->plan->options->aa;
    return range->dimensions == 1 ? aa * (size_t)renderer->render_width : aa;
}

static size_t output_bytes_in_row(const Renderer *renderer) {
    return (size_t)renderer->render_width * (size_t)renderer->plan->options->aa *
           pixel_bytes(renderer->pixels);
}

static int choose_band_rows(const Renderer *renderer, const Range *range) {
    const PictureOptions *options = renderer->plan->options;
    size_t row_bytes = output_bytes_in_row(renderer);
    // An accumulator holds two more samples, and the stats.
    if (picture_takes_samples(options) || options->aa > 1)
        row_bytes = 3 * row_bytes + stats_bytes(renderer->width, 1);
    size_t step = rows_of_whole_groups(range_slice_step(range), units_in_row(renderer, range));
    size_t rows = round_up(MAX(BAND_BYTES / row_bytes, 1), step);
    return (int)MIN(rows, (size_t)renderer->height);
}

bool bands_prepare(Renderer *renderer, Build *build, Error *error) {
    if (!check_plan(renderer, error)) return false;
    Launch *launch = renderer_launch(renderer, plan_entry(renderer->plan));
    const Range *range = &launch->range;
    renderer->band_rows = choose_band_rows(renderer, range);
    if (range->lanes) return true;
    g_autofree char *before = band_range_text(range->size);
    g_autofree char *after = band_kernel_text(renderer->plan, kernel_limits(launch->kernel).required);
    const Program *program = build_variant(build, before, after, error);
    if (!program) return fail_in(error, "%s: --bands", renderer->plan->options->source);
    kernel_free(launch->kernel);
    launch->kernel = kernel_new(renderer->device, program, BAND_KERNEL, error);
    launch->range.can_slice = true;
    return launch->kernel != NULL;
}

bool bands_select(Renderer *renderer, size_t *first, size_t *end, Error *error) {
    const Step *entry = plan_entry(renderer->plan);
    Launch *launch = renderer_launch(renderer, entry);
    size_t row_units = units_in_row(renderer, &launch->range);
    int end_row = renderer->band_first_row + renderer->band_rows;
    *first = (size_t)renderer->band_first_row * row_units;
    if (end_row < renderer->height) *end = (size_t)end_row * row_units;
    uint64_t shift_bytes = (size_t)renderer->band_first_row * output_bytes_in_row(renderer);
    FOR_EACH_BINDING (binding, entry)
        if (launch->range.lanes && binding_is_output(binding))
            kernel_shift_argument(launch->kernel, (int)(binding - entry->bindings), shift_bytes);
    return launch->range.lanes || kernel_set_value(launch->kernel, entry->kernel->argument_count,
                                                   (Span){&shift_bytes, sizeof shift_bytes}, error);
}
