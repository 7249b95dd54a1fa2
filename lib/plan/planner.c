#include "plan/planner.h"

#include "base/suggest.h"
#include "plan/bind.h"
#include "plan/motion.h"

static bool is_pass(const PictureOptions *options, const char *name) {
    for (guint i = 0; i < options->passes->len; i++)
        if (g_str_equal(((PassSpec *)options->passes->pdata[i])->name, name)) return true;
    return false;
}

static char *kernel_names(const Signatures *signatures, Suggestion *suggestion) {
    GString *names = g_string_new(NULL);
    for (guint i = 0; i < signatures->kernels->len; i++) {
        const char *name = g_array_index(signatures->kernels, Signature, i).name;
        g_string_append_printf(names, "%s%s", i ? ", " : "", name);
        if (suggestion) suggestion_offer(suggestion, name);
    }
    return g_string_free(names, false);
}

static const Signature *find_kernel(const Plan *plan, const char *name, const char *origin, Error *error) {
    const Signature *kernel = signatures_find(plan->signatures, name);
    if (kernel) return kernel;
    for (guint i = 0; i < plan->options->passes->len; i++) {
        const PassSpec *pass = plan->options->passes->pdata[i];
        if (!pass->has_own_label || !g_str_equal(pass->label, name)) continue;
        error_set(error, STATUS_USAGE,
                  "%s: '%s' is a label, not a kernel; to replace that pass, start from --pass '%s'", origin,
                  name, pass->text);
        return NULL;
    }
    Suggestion suggestion = {.typed = name};
    g_autofree char *names = kernel_names(plan->signatures, &suggestion);
    g_autofree char *cure = g_strdup_printf("choose from %s", names);
    error_set(error, STATUS_USAGE, "%s: there is no kernel '%s'", origin, name);
    suggestion_append(&suggestion, "", cure, error);
    return NULL;
}

static const Signature *choose_entry(const Plan *plan, Error *error) {
    const PictureOptions *options = plan->options;
    const GArray *kernels = plan->signatures->kernels;
    if (kernels->len == 0) {
        error_set(
            error, STATUS_USAGE,
            "%s has no kernel; start with: kernel void render(int width, int height, global float *out)",
            options->source);
        return NULL;
    }
    if (options->kernel) return find_kernel(plan, options->kernel, options->source, error);
    const Signature *entry = signatures_find(plan->signatures, "render");
    if (entry) return entry;
    int candidates = 0;
    for (guint i = 0; i < kernels->len; i++) {
        if (kernels->len > 1 && is_pass(options, g_array_index(kernels, Signature, i).name)) continue;
        entry = &g_array_index(kernels, Signature, i);
        candidates++;
    }
    if (candidates == 1) return entry;
    g_autofree char *names = kernel_names(plan->signatures, NULL);
    error_set(error, STATUS_USAGE, "%s has no kernel named render; add --kernel NAME, one of %s",
              options->source, names);
    return NULL;
}

static bool may_hold_size(const Type *type, const Argument *argument) {
    if (type->kind != TYPE_NUMBER) return argument_is_memory(argument) || argument->kind == ARGUMENT_VALUE;
    return argument->kind == ARGUMENT_VALUE && !scalars[type->scalar].is_real;
}

static bool add_step(Plan *plan, const Signature *kernel, const PassSpec *pass, Study *study, Error *error) {
    if (!kernel) return false;
    Step *step = &plan->steps[plan->step_count++];
    *step = (Step){kernel, pass, study_traits(study, kernel->name), .elements_of = g_ptr_array_new(),
                   .bindings = g_new0(Binding, kernel->argument_count + 1)};
    for (int i = 0; i < kernel->argument_count; i++) {
        const Argument *argument = signature_argument(plan->signatures, kernel, i);
        step->bindings[i] =
            (Binding){.argument = argument, .type = argument_type(plan->signatures, argument)};
        wire_by_name(plan, step, &step->bindings[i]);
        step->traits.uses_groups |= argument->kind == ARGUMENT_LOCAL;
        step->traits.has_local_array |= argument->kind == ARGUMENT_LOCAL;
        step->traits.writes_image |= argument_is_image(argument) && argument->writable;
        step->traits.is_told_size |=
            argument_is_image(argument) || may_hold_size(step->bindings[i].type, argument);
    }
    if (!pass && plan->options->range_dimensions) step->traits.dimensions = plan->options->range_dimensions;
    return wire_check_arguments(step, error);
}

// Such a pass runs any number of times for one frame, as for each picture of a live view, and so must leave
// nothing behind.
static bool check_pass_after(const Step *step, Error *error) {
    FOR_EACH_BINDING (binding, step) {
        const Resource *resource = binding->resource;
        if (!resource || !binding->access.writes || (resource->is_only_after && resource->role != ROLE_INPUT))
            continue;
        return fail(error, STATUS_USAGE,
                    "%s: pass %s runs after the mean, and so cannot write '%s', which %s; declare it const, "
                    "or write a buffer of its own",
                    step->pass->origin, step->pass->label, resource->name,
                    resource->role == ROLE_INPUT ? "is an input" : "other kernels use");
    }
    return true;
}

static bool find_state(Plan *plan, const Step *step, Error *error) {
    FOR_EACH_BINDING (binding, step) {
        Resource *resource = binding->resource;
        if (!resource) continue;
        if (resource->role == ROLE_OUTPUT && !step_runs_each_sample(step) &&
            picture_takes_samples(plan->options))
            return fail(error, STATUS_USAGE,
                        "%s: pass %s uses the output, which each sample starts afresh; mark it each-sample, "
                        "or after to work on the mean",
                        step->pass->origin, step->kernel->name);
        bool lasts = resource->role != ROLE_OUTPUT && !resource_is_scratch(resource) &&
                     !(resource->buffer && resource->buffer->is_redrawn);
        if (!lasts || !binding->argument->writable || (step->pass && step->pass->once)) continue;
        plan->frames_carry_state = resource->carries_state = true;
        plan->samples_carry_state |= step_runs_each_sample(step);
    }
    return true;
}

// What a frame's own pass leaves in a scratch buffer would reach the first sample only.
static bool check_scratch(const Plan *plan, const Resource *resource, Error *error) {
    const Step *writer = NULL;
    bool is_read = false;
    FOR_EACH_STEP (step, plan) {
        FOR_EACH_BINDING (binding, step) {
            if (binding->resource != resource || step_runs_after(step)) continue;
            if (binding->argument->writable && step_runs_each_sample(step)) return true;
            if (binding->argument->writable) writer = step;
            is_read |= step_runs_each_sample(step);
        }
    }
    return !writer || !is_read ||
           fail(error, STATUS_USAGE,
                "%s: pass %s fills '%s', which is zeroed before every sample; mark the pass each-sample, or "
                "leave out scratch",
                writer->pass->origin, writer->kernel->name, resource->name);
}

// The axes of the range whose size an argument holds.
static unsigned size_in(const Plan *plan, const Binding *binding) {
    unsigned axes = 0;
    for (guint i = 0; binding->builtins && i < binding->builtins->len; i++) {
        const BuiltinUse *use = &g_array_index(binding->builtins, BuiltinUse, i);
        bool is_extent = use->builtin == BUILTIN_EXTENT;
        if (use->builtin == BUILTIN_COUNT) axes = AXES_BOTH;
        if (use->builtin == BUILTIN_WIDTH || (is_extent && use->axis <= 0)) axes |= AXIS_X;
        if (use->builtin == BUILTIN_HEIGHT || (is_extent && use->axis != 0)) axes |= AXIS_Y;
    }
    return !axes && g_hash_table_contains(plan->counts, binding->name) ? AXES_BOTH : axes;
}

static void find_bounds(const Plan *plan, Study *study, Step *step) {
    const Signature *kernel = step->kernel;
    g_autofree SizeArgument *sizes = g_new(SizeArgument, kernel->argument_count);
    FOR_EACH_BINDING (binding, step) {
        const Argument *argument = binding->argument;
        // Where a range is given in numbers, nothing tells which of the kernel's integers stand for them.
        bool may_be_size = (step->counts || (step->over && !step->pass)) && binding->kind == BIND_VALUE &&
                           may_hold_size(binding->type, argument);
        sizes[binding - step->bindings] =
            (SizeArgument){argument->name, may_be_size ? AXES_BOTH : size_in(plan, binding)};
        if (argument->kind == ARGUMENT_GLOBAL && argument->writable)
            binding->own_elements = study_own_elements(study, kernel->name, argument->name);
    }
    step->traits.checked_axes =
        study_checked_axes(study, kernel->name, step->traits.dimensions, sizes, kernel->argument_count);
}

static void free_resource(void *data) {
    Resource *resource = data;
    g_free(resource->name);
    g_free(resource->path);
    g_free(resource);
}

static void free_product(void *product) {
    product_clear(product);
    g_free(product);
}

static void clear_binding(Binding *binding) {
    g_free(binding->value);
    g_free(binding->path);
    json_decref(binding->json);
    if (binding->builtins) g_array_unref(binding->builtins);
}

static void free_binding(void *binding) {
    if (binding) clear_binding(binding);
    g_free(binding);
}

static bool fill_plan(Plan *plan, Study *study, Error *error) {
    const Signature *entry = choose_entry(plan, error);
    for (guint i = 0; entry && i < plan->options->passes->len; i++) {
        const PassSpec *pass = plan->options->passes->pdata[i];
        if (!add_step(plan, find_kernel(plan, pass->name, pass->origin, error), pass, study, error))
            return false;
    }
    if (!add_step(plan, entry, NULL, study, error) || !bind_memory(plan, study, error) ||
        !bind_values(plan, error) || !bind_counts(plan, error))
        return false;
    plan->variables = study_variables(study);
    plan->frames_carry_state = plan->samples_carry_state = variables_exist(plan->variables);
    FOR_EACH_STEP (step, plan) {
        if (!(step_runs_after(step) ? check_pass_after(step, error) : find_state(plan, step, error)))
            return false;
        find_bounds(plan, study, step);
    }
    motion_find(plan, study);
    for (guint i = 0; picture_takes_samples(plan->options) && i < plan->resources->len; i++) {
        const Resource *resource = plan->resources->pdata[i];
        if (resource_is_scratch(resource) && !check_scratch(plan, resource, error)) return false;
    }
    return check_names_are_used(plan, error);
}

Plan *plan_new(const PictureOptions *options, const Signatures *signatures, Study *study, Error *error) {
    g_autoptr(Plan) plan = g_new(Plan, 1);
    *plan = (Plan){options,
                   signatures,
                   g_new0(Step, options->passes->len + 1),
                   .resources = g_ptr_array_new_with_free_func(free_resource),
                   .counts = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, free_binding),
                   .fields = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, free_binding),
                   .links = g_hash_table_new(NULL, NULL),
                   .products = g_ptr_array_new_with_free_func(free_product),
                   .tracks = g_ptr_array_new_with_free_func(key_track_free),
                   .warnings = g_ptr_array_new_with_free_func(g_free)};
    return fill_plan(plan, study, error) ? g_steal_pointer(&plan) : NULL;
}

void plan_free(Plan *plan) {
    if (!plan) return;
    FOR_EACH_STEP (step, plan) {
        FOR_EACH_BINDING (binding, step) clear_binding(binding);
        g_free(step->bindings);
        g_ptr_array_unref(step->elements_of);
    }
    g_free(plan->steps);
    g_ptr_array_unref(plan->resources);
    g_hash_table_unref(plan->counts);
    g_hash_table_unref(plan->fields);
    g_hash_table_unref(plan->links);
    g_ptr_array_unref(plan->products);
    g_ptr_array_unref(plan->tracks);
    g_ptr_array_unref(plan->warnings);
    g_free(plan);
}
