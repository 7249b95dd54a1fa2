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
        if (binding->resource && binding->resource->role == ROLE_OUTPUT)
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

static size_t greatest_divisor(size_t a, size_t b) {
    return b ? greatest_divisor(b, a % b) : a;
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

bool bands_prepare(Renderer *renderer, Build *build, Error *error) {
    const PictureOptions *options = renderer->plan->options;
    FOR_EACH_STEP (step, renderer->plan) {
        FOR_EACH_BINDING (binding, step)
            if (binding->resource && binding->resource->role == ROLE_OUTPUT &&
                (step->pass || binding->resource->image))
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
    Launch *launch = &renderer->launches[renderer->plan->step_count - 1];
    const Range *range = &launch->range;
    size_t row_units = (size_t)options->aa * (range->dimensions == 1 ? (size_t)renderer->render_width : 1);
    size_t group = range->group[range->dimensions - 1];
    size_t row_bytes = (size_t)renderer->render_width * (size_t)options->aa * pixel_bytes(renderer->pixels);
    if (picture_takes_samples(options) || options->aa > 1)
        row_bytes = 3 * row_bytes + stats_bytes(renderer->width, 1);
    size_t rows = round_up(MAX(BAND_BYTES / row_bytes, 1), group / greatest_divisor(group, row_units));
    renderer->band_rows = (int)MIN(rows, (size_t)renderer->height);

    g_autofree char *before = band_range_text(range->size);
    g_autofree char *after = band_kernel_text(renderer->plan, kernel_limits(launch->kernel).required);
    const Program *program = build_variant(build, before, after, error);
    if (!program) return fail_in(error, "%s: --bands", options->source);
    kernel_free(launch->kernel);
    launch->kernel = kernel_new(renderer->device, program, BAND_KERNEL, error);
    launch->range.can_slice = true;
    return launch->kernel != NULL;
}
