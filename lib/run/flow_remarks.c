#include "run/flow_remarks.h"

#include "plan/flow.h"
#include "run/warn.h"

static void warn_of_unread_pass(Run *run, const Step *step) {
    const Resource *written = NULL;
    FOR_EACH_BINDING (binding, step)
        if (!written && binding->resource && binding->access.writes) written = binding->resource;

    const char *origin = step->pass->origin;
    if (!written)
        run_warn(
            run,
            "%s: pass %s writes no memory, so nothing reads its result; give it a buffer, or leave it out",
            origin, step->pass->label);
    else if (written->role == ROLE_OUTPUT)
        run_warn(run,
                 "%s: nothing reads what pass %s writes, since kernel %s overwrites '%s'; declare a buffer, "
                 "and bind it to both, as in "
                 "--buffer tmp --pass '%s %s=tmp'",
                 origin, step->pass->label, plan_entry(run->plan)->kernel->name, written->name,
                 step->kernel->name, written->name);
    else
        run_warn(run,
                 "%s: nothing reads what pass %s writes to '%s'; bind it to a later kernel's argument with "
                 "-s ARGUMENT=%s, or write it with --save",
                 origin, step->pass->label, written->name, written->name);
}

static void warn_of_unread_passes(Run *run, bool output_is_overwritten) {
    const Plan *plan = run->plan;
    g_autofree bool *is_wanted = g_new0(bool, plan->resources->len);
    FOR_EACH_RESOURCE (resource, plan)
        is_wanted[resource->index] = resource == plan->shown || resource == plan->finished ||
                                     (resource->role == ROLE_OUTPUT && !output_is_overwritten);
    FOR_EACH_RESOURCE (resource, plan)
        is_wanted[resource->index] |= plan->options->denoise && engine_guide_of(resource) != GUIDE_COUNT;
    for (guint i = 0; job_buffer_file(run->job, i); i++) {
        const Resource *saved = plan_resource(plan, job_buffer_file(run->job, i)->name);
        is_wanted[saved->index] |= saved->role != ROLE_OUTPUT;
    }

    g_autoptr(GPtrArray) unread = flow_unread_passes(plan, is_wanted);
    for (guint i = 0; i < unread->len; i++)
        if (engine_step_info(run->engine, unread->pdata[i]).repeat > 0)
            warn_of_unread_pass(run, unread->pdata[i]);
}

// OpenCL leaves the result undefined, and a forgotten binding is the usual cause.
static void warn_of_image_in_place(Run *run, const Step *step) {
    FOR_EACH_BINDING (read, step) {
        if (read->kind != BIND_MEMORY || !argument_is_image(read->argument) || read->argument->writable)
            continue;
        FOR_EACH_BINDING (written, step)
            if (written->kind == BIND_MEMORY && written->resource == read->resource &&
                argument_is_image(written->argument) && written->argument->writable)
                run_warn(
                    run,
                    "%s: %s %s gets the image '%s' as both '%s' and '%s', which OpenCL leaves undefined; "
                    "bind one of them to other memory, or write %s=%s_prev",
                    step->pass ? step->pass->origin : run->plan->options->source,
                    step->pass ? "pass" : "kernel", step->pass ? step->pass->label : step->kernel->name,
                    read->name, read->argument->name, written->argument->name, read->argument->name,
                    read->name);
    }
}

// Hosts that give a kernel its range nearly always give it its group too.
static void warn_of_chosen_group(Run *run, const Step *step) {
    bool has_own_range = step->counts || (step->over && !step->pass);
    bool counts_on_group =
        (step->traits.numbers_groups || step->traits.has_local_array) && !step->traits.asks_group_size;
    StepInfo info = engine_step_info(run->engine, step);
    if (has_own_range && counts_on_group && !info.range.group_is_given && info.repeat > 0)
        run_warn(run,
                 "%s: kernel %s uses its work-group but never asks for its size, and gets one of %zu; give "
                 "the size that it is written for with %s",
                 run->plan->options->source, step->kernel->name, range_group_items(&info.range),
                 step->pass ? "local=N" : "--local N");
}

static void note_lone_iteration(Run *run) {
    const Step *entry = plan_entry(run->plan);
    FOR_EACH_STEP (step, run->plan)
        if (step->pass && step->kernel == entry->kernel) return;
    if (step_uses_builtin(entry, BUILTIN_ITERATION))
        run_note(run,
                 "'iteration' is a built-in, which is 0 in the entry kernel %s; if it means something else "
                 "there, add -s iteration=N",
                 entry->kernel->name);
}

// --aa enlarges it, but not the picture that the pass works on.
static void warn_of_large_buffers(Run *run, const Step *step) {
    FOR_EACH_BINDING (binding, step) {
        const Resource *resource = binding->resource;
        if (!resource || !resource->buffer || resource->is_only_after || resource->buffer->axes > 0 ||
            step->over == resource)
            continue;
        bool is_told = false;
        FOR_EACH_BINDING (other, step)
            for (guint i = 0; other->builtins && i < other->builtins->len; i++)
                is_told |= g_array_index(other->builtins, BuiltinUse, i).resource == resource;
        if (!is_told)
            run_warn(run,
                     "%s: under --aa, '%s' is larger than the picture that pass %s works on; read it by "
                     "%s_width and %s_height, or leave out --aa",
                     step->pass->origin, resource->name, step->pass->label, resource->name, resource->name);
    }
}

// A job that only saves buffers has no reason to think of a picture's size.
static void warn_of_default_size(Run *run) {
    const Plan *plan = run->plan;
    const Resource *output = plan_output(plan);
    size_t items = engine_step_info(run->engine, plan_entry(plan)).range.items;
    bool has_size = plan->options->width || plan->options->height;
    FOR_EACH_RESOURCE (resource, plan) has_size |= engine_input(run->engine, resource)->is_picture;
    // An entry kernel that works through a list is hardly meant to draw.
    const Resource *list = NULL;
    FOR_EACH_BINDING (binding, plan_entry(plan))
        if (binding->resource && binding->resource->role == ROLE_INPUT && binding->resource->path)
            list = binding->resource;
    bool saves_output = false;
    for (guint i = 0; job_buffer_file(run->job, i); i++)
        saves_output |= g_str_equal(job_buffer_file(run->job, i)->name, output->name);
    if (!plan->has_picture || !plan->options->picture_is_optional || has_size ||
        !(plan->options->over.text || (list && saves_output)))
        return;
    if (!plan->options->over.text) items = engine_input(run->engine, list)->count;

    PictureShape shape = engine_shape(run->engine);
    run_warn(run,
             "'%s' is no buffer, so it is a picture of %dx%d; give it its own size, as in --buffer '%s "
             "count=%zu', or add --size",
             output->name, shape.width, shape.height, output->name, items);
}

void flow_remarks_before_frames(Run *run) {
    // A tab that no channel reads is common on Shadertoy, and harms nothing.
    if (!run->plan->options->is_shader) warn_of_unread_passes(run, false);
    warn_of_default_size(run);
    note_lone_iteration(run);
    FOR_EACH_STEP (step, run->plan) {
        warn_of_image_in_place(run, step);
        warn_of_chosen_group(run, step);
        if (step_runs_after(step) && run->plan->options->aa > 1) warn_of_large_buffers(run, step);
    }
    if (run->plan->finished && run->job->command.expect && picture_takes_samples(run->plan->options))
        run_note(run, "--expect cannot allow for noise that has gone through a pass after the mean; keep the "
                      "reference's --seed and --samples, or raise --tolerance");
}

static const char *cure_for_gap(const Step *entry) {
    if (entry->over || entry->counts) return "check that --over covers the picture";
    if (entry->traits.numbers_groups)
        return "if it is written for one size of work-group, give that, as in --local 16x16";
    return "write every pixel, black ones too";
}

void flow_remarks_after_frames(Run *run) {
    Coverage coverage = engine_coverage(run->engine);
    if (coverage.hides_passes) warn_of_unread_passes(run, true);
    if (!coverage.has_gap) return;
    const Step *entry = plan_entry(run->plan);
    run_warn(run, "%s: some pixels were never written by kernel %s, such as %d,%d, and stay black; %s",
             run->plan->options->source, entry->kernel->name, coverage.x, coverage.y, cure_for_gap(entry));
}
