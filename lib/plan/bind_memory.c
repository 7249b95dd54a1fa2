#include "plan/bind.h"

#include "plan/choose_output.h"
#include "plan/scene_input.h"
#include "plan/texture_input.h"
#include "plan/value.h"

#include <string.h>

static Resource *add_resource(Plan *plan, const char *name, Role role) {
    Resource *resource = g_new(Resource, 1);
    *resource = (Resource){.name = g_strdup(name),
                           .index = (int)plan->resources->len,
                           .role = role,
                           .is_only_after = role != ROLE_OUTPUT};
    if (role == ROLE_INPUT) resource->setting = picture_setting(plan->options, name);
    if (role == ROLE_BUFFER) resource->buffer = g_hash_table_lookup(plan->options->buffers_by_name, name);
    g_ptr_array_add(plan->resources, resource);
    return resource;
}

// A pass after the mean knows the picture as `out`, or by the entry kernel's name for it.
static bool names_finished(const Plan *plan, const Step *step, const Binding *output, const char *name) {
    if (!output || !step_runs_after(step)) return false;
    return g_str_equal(name, output->name) || (g_str_equal(name, "out") && !is_declared(plan->options, name));
}

// NULL if nothing has this name.
static Resource *resource_named(Plan *plan, const Step *step, const Binding *output, const char *name,
                                bool is_input) {
    if (names_finished(plan, step, output, name)) return plan->resources->pdata[plan->finished->index];
    Resource *resource = plan_resource(plan, name);
    if (resource || !is_declared(plan->options, name)) return resource;
    return add_resource(plan, name, is_input ? ROLE_INPUT : ROLE_BUFFER);
}

// Unless the user has given it a value, X_materials is a part of the mesh X, and follows it where it is
// bound.
static bool find_scene_part(Plan *plan, const Step *step, Binding *binding, Error *error) {
    ScenePart part = PART_WHOLE;
    g_autofree char *stem =
        is_declared(plan->options, binding->name) ? NULL : scene_part_of(binding->name, &part);
    if (!stem) return true;
    Binding whole;
    if (!wire_stem(plan, step, stem, &whole, error)) return false;
    if (!setting_is_scene(whole.setting)) return true;
    g_autofree char *name = g_strconcat(whole.setting->name, binding->name + strlen(stem), NULL);
    Resource *resource = plan_resource(plan, name);
    if (!resource && !is_declared(plan->options, name)) {
        resource = add_resource(plan, name, ROLE_INPUT);
        resource->setting = whole.setting;
        resource->part = part;
    }
    binding->resource = resource;
    if (resource) binding->kind = BIND_MEMORY;
    return true;
}

static bool find_resource(Plan *plan, const Step *step, const Binding *output, Binding *binding,
                          Error *error) {
    g_autofree char *stem = previous_of(plan->options, binding);
    if (!stem || !(is_declared(plan->options, stem) || names_finished(plan, step, output, stem))) {
        binding->resource = resource_named(plan, step, output, binding->name, binding->setting != NULL);
        if (binding->resource) binding->kind = BIND_MEMORY;
        return (binding->resource && !binding->resource->part) || find_scene_part(plan, step, binding, error);
    }

    Binding present = {
        .argument = binding->argument, .name = stem, .setting = picture_setting(plan->options, stem)};
    if (!wire_follow_links(plan, step, &present, error)) return false;
    binding->resource = resource_named(plan, step, output, present.name, present.setting != NULL);
    if (binding->resource) binding->kind = BIND_PREVIOUS;
    return true;
}

// An X_prev that is not bound itself follows the step's X, if that is bound to other memory.
static void follow_present(const Plan *plan, const Step *step, Binding *previous) {
    g_autofree char *stem = previous_of(plan->options, previous);
    if (!stem || previous->name != previous->argument->name) return;
    FOR_EACH_BINDING (present, step) {
        if (!present->resource || present->name == present->argument->name ||
            !g_str_equal(present->argument->name, stem))
            continue;
        previous->resource = present->resource;
        previous->kind = BIND_PREVIOUS;
    }
}

static bool step_may_write(const Step *step, const Resource *resource) {
    FOR_EACH_BINDING (binding, step)
        if (binding->resource == resource && binding->kind == BIND_MEMORY && binding->argument->writable)
            return true;
    return false;
}

static bool use_as_pointer(const Plan *plan, Resource *resource, const Binding *binding, Error *error) {
    if (binding->type->bytes == 0)
        return fail(error, STATUS_USAGE,
                    "%s: cannot tell the size of %s, the type of '%s'; declare it with a plain typedef",
                    plan->options->source, binding->argument->type_name, resource->name);
    bool differs = resource->pointer && binding->type->bytes != resource->element->bytes;
    if (differs && resource->role != ROLE_BUFFER)
        return fail(error, STATUS_USAGE, "%s: '%s' is %s in one kernel and %s in another; use one type",
                    plan->options->source, resource->name, resource->pointer->type_name,
                    binding->argument->type_name);
    if (resource->pointer && binding->type->bytes < resource->element->bytes) return true;
    resource->pointer = binding->argument;
    resource->element = binding->type;
    return true;
}

static bool use_resource(Plan *plan, Study *study, const Step *step, Binding *binding, Error *error) {
    const Argument *argument = binding->argument;
    Resource *resource = binding->resource;
    const char *name = resource->name;
    // Unless the step writes X, X_prev is simply what X holds.
    if (binding->kind == BIND_PREVIOUS && !step_may_write(step, resource)) binding->kind = BIND_MEMORY;
    binding->access = (Access){argument->readable || !argument->writable, argument->writable};
    if (argument->kind == ARGUMENT_GLOBAL && argument->writable)
        binding->access =
            study_access(study, step->kernel->name, argument->name, binding->type->kind != TYPE_NUMBER);

    resource->has_previous |= binding->kind == BIND_PREVIOUS;
    resource->is_only_after &= step_runs_after(step);
    resource->written |= argument->writable;
    if (resource->setting && !resource->path)
        resource->path = setting_path(resource->setting, argument, binding->type);
    if (!texture_check_binding(plan, binding, error)) return false;
    if (!argument_is_image(argument)) return use_as_pointer(plan, resource, binding, error);

    Texels texels = study_texels(study, step->kernel->name, argument->name, argument->writable);
    if (resource->image && (texels != resource->texels || argument->kind != resource->image->kind))
        return fail(error, STATUS_USAGE,
                    "%s: image '%s' is used in two ways; keep to floats or to integers, and to 2D or 3D",
                    plan->options->source, name);
    resource->image = argument;
    resource->texels = texels;
    return true;
}

// The output takes the type of the memory that it is copied from.
static bool show(Plan *plan, Resource *output, const Resource *shown, Error *error) {
    plan->shown = shown;
    output->pointer = shown->pointer;
    output->element = shown->element;
    output->image = shown->pointer ? NULL : shown->image;
    if (plan->options->bands)
        return fail(
            error, STATUS_USAGE,
            "%s: --bands cannot hold a part of '%s', which is an input or a buffer too; leave out --bands",
            plan->options->source, shown->name);
    return shown->pointer || shown->texels == TEXELS_FLOAT ||
           fail(error, STATUS_USAGE,
                "%s: '%s' is the picture and a buffer, so it must hold floats; use write_imagef",
                plan->options->source, shown->name);
}

static bool bind_step(Plan *plan, Study *study, const Step *step, const Binding *output, Error *error) {
    FOR_EACH_BINDING (binding, step)
        if (argument_is_memory(binding->argument) && !find_resource(plan, step, output, binding, error))
            return false;
    FOR_EACH_BINDING (binding, step)
        if (argument_is_memory(binding->argument)) follow_present(plan, step, binding);
    FOR_EACH_BINDING (binding, step)
        if (binding->resource && !use_resource(plan, study, step, binding, error)) return false;
    return true;
}

bool bind_memory(Plan *plan, Study *study, Error *error) {
    FOR_EACH_STEP (step, plan)
        FOR_EACH_BINDING (binding, step)
            if (argument_is_memory(binding->argument) && !wire_follow_links(plan, step, binding, error))
                return false;

    const Binding *output = NULL;
    if (!choose_output(plan, &output, error)) return false;
    plan->has_picture = output != NULL;
    bool is_copy = output && is_declared(plan->options, output->name);
    g_autofree char *name =
        g_strconcat(is_copy ? "copy of " : "", output ? output->name : "no picture", NULL);
    Resource *picture = add_resource(plan, name, ROLE_OUTPUT);
    if (output && picture_has_pass_after(plan->options)) {
        g_autofree char *finished = g_strconcat(output->name, " after the mean", NULL);
        plan->finished = add_resource(plan, finished, ROLE_FINISHED);
    }

    FOR_EACH_STEP (step, plan)
        if (!bind_step(plan, study, step, output, error)) return false;
    return !is_copy || show(plan, picture, output->resource, error);
}
