#include "render/bands.h"

#include "base/pages.h"

// Enough to keep every core busy with a band, and little beside the driver's own memory.
#define BAND_BYTES ((size_t)24 << 20)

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

bool bands_prepare(Scene *scene, const char *source_text, Error *error) {
    const Job *job = scene->plan->job;
    FOR_EACH_STEP (step, scene->plan) {
        FOR_EACH_BINDING (binding, step)
            if (binding->resource && binding->resource->role == ROLE_OUTPUT &&
                (step->pass || binding->resource->image))
                return fail(error, STATUS_USAGE,
                            "%s: --bands needs an output that is a pointer, and that no pass uses",
                            job->source);
        if (job_takes_samples(job) &&
            (step->pass ? step->pass->each_sample : scene->plan->samples_carry_state))
            return fail(error, STATUS_USAGE,
                        "%s: --bands takes the samples band by band, so they cannot share state or passes; "
                        "make the buffers const, or leave out --bands",
                        job->source);
        if (job->samples > 1 && step->pass && fills_scratch(step) && reads_scratch(plan_entry(scene->plan)))
            return fail(error, STATUS_USAGE,
                        "%s: --bands takes the samples band by band, so what pass %s leaves in a scratch "
                        "buffer would reach the first band only; leave out --bands",
                        job->source, step->kernel->name);
    }
    Launch *launch = &scene->launches[scene->plan->step_count - 1];
    const Range *range = &launch->range;
    size_t row_units = (size_t)job->aa * (range->dimensions == 1 ? (size_t)scene->render_width : 1);
    size_t group = range->group[range->dimensions - 1];
    size_t row_bytes = (size_t)scene->render_width * (size_t)job->aa * pixel_bytes(scene->pixels);
    if (job_takes_samples(job) || job->aa > 1) row_bytes = 3 * row_bytes + moments_bytes(scene->width, 1);
    size_t rows = round_up(MAX(BAND_BYTES / row_bytes, 1), group / greatest_divisor(group, row_units));
    scene->band_rows = (int)MIN(rows, (size_t)scene->height);

    g_autofree char *before = band_range_text(range->size);
    g_autofree char *after = band_kernel_text(scene->plan, kernel_limits(launch->kernel).required);
    g_auto(ProgramText) text =
        program_text(job, source_text, device_info(scene->device)->kind == DEVICE_GPU, before, after);
    const Program *program =
        program_build(scene->device, (Build){text.text, text.options, NULL, job->no_cache}, NULL, error);
    if (!program) return fail_in(error, "%s: --bands", job->source);
    kernel_free(launch->kernel);
    launch->kernel = kernel_new(scene->device, program, BAND_KERNEL, error);
    launch->range.can_slice = true;
    return launch->kernel != NULL;
}
