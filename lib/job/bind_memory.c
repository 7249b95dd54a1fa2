#include "job/bind.h"

#include "base/suggest.h"
#include "job/value.h"

#include <string.h>

static const BufferSpec *find_buffer(const Job *job, const char *name) {
    return g_hash_table_lookup(job->buffers_by_name, name);
}

static bool is_declared(const Job *job, const char *name) {
    return job_setting(job, name) || find_buffer(job, name);
}

// The X of an argument named X_prev, or NULL.
static char *previous_of(const Job *job, const char *name) {
    if (!g_str_has_suffix(name, PREVIOUS_SUFFIX) || is_declared(job, name)) return NULL;
    g_autofree char *stem = g_strndup(name, strlen(name) - strlen(PREVIOUS_SUFFIX));
    return is_declared(job, stem) ? g_steal_pointer(&stem) : NULL;
}

static const Binding *find_argument(const Step *step, const char *name) {
    FOR_EACH_BINDING (binding, step)
        if (g_str_equal(binding->argument->name, name)) return binding;
    return NULL;
}

static bool can_hold_picture(const Job *job, const Argument *argument) {
    g_autofree char *stem = previous_of(job, argument->name);
    return argument->writable && (argument->kind == ARGUMENT_GLOBAL || argument->kind == ARGUMENT_IMAGE_2D) &&
           !stem;
}

static bool can_be_output(const Job *job, const Argument *argument) {
    return can_hold_picture(job, argument) && !is_declared(job, argument->name);
}

// For a kernel that works in place. NULL unless there is just one.
static const char *only_writable(const Job *job, const Step *step) {
    const char *name = NULL;
    FOR_EACH_BINDING (binding, step) {
        if (!can_hold_picture(job, binding->argument)) continue;
        if (name) return NULL;
        name = binding->argument->name;
    }
    return name;
}

static bool is_integer(const Binding *binding) {
    return binding->argument->kind == ARGUMENT_VALUE && binding->type->kind == TYPE_NUMBER &&
           binding->type->lanes == 1 && !scalars[binding->type->scalar].is_real;
}

static bool starts_like_render(const Job *job, const Step *step) {
    return step->kernel->argument_count >= 3 && is_integer(&step->bindings[0]) &&
           is_integer(&step->bindings[1]) && can_be_output(job, step->bindings[2].argument);
}

static const char *choose_output(const Plan *plan, Error *error) {
    const Job *job = plan->job;
    const Step *entry = plan_entry(plan);
    const char *const usual[] = {job->out ? job->out : "out", job->out ? job->out : "output"};
    for (size_t i = 0; i < G_N_ELEMENTS(usual); i++) {
        const Binding *named = find_argument(entry, usual[i]);
        if (named && can_hold_picture(job, named->argument)) return named->argument->name;
    }
    if (!job->out && only_writable(job, entry)) return only_writable(job, entry);
    g_autoptr(GString) candidates = g_string_new(NULL);
    Suggestion suggestion = {.typed = usual[0]};
    const char *last = NULL;
    FOR_EACH_BINDING (binding, entry) {
        if (!can_be_output(job, binding->argument)) continue;
        g_string_append_printf(candidates, "%s%s", last ? " or --out " : "add --out ",
                               binding->argument->name);
        suggestion_offer(&suggestion, last = binding->argument->name);
    }
    if (last && !job->out && !strstr(candidates->str, " or ")) return last;
    if (last && !job->out && starts_like_render(job, entry)) return entry->bindings[2].argument->name;
    if (job->out)
        error_set(error, STATUS_USAGE, "%s: kernel %s has no writable pointer or image named '%s'",
                  job->source, entry->kernel->name, job->out);
    else
        error_set(error, STATUS_USAGE, "%s: cannot tell which argument of kernel %s is the picture",
                  job->source, entry->kernel->name);
    suggestion_append(job->out ? &suggestion : &(Suggestion){0}, "",
                      last ? candidates->str : "it needs one such as 'global float *out'", error);
    return NULL;
}

static Resource *add_resource(Plan *plan, const char *name, Role role) {
    Resource *resource = g_new(Resource, 1);
    *resource = (Resource){.name = g_strdup(name), .index = (int)plan->resources->len, .role = role};
    if (role == ROLE_INPUT) resource->setting = job_setting(plan->job, name);
    if (role == ROLE_BUFFER) resource->buffer = find_buffer(plan->job, name);
    g_ptr_array_add(plan->resources, resource);
    return resource;
}

static bool use_as_pointer(const Plan *plan, Resource *resource, const Binding *binding, Error *error) {
    if (binding->type->bytes == 0)
        return fail(error, STATUS_USAGE,
                    "%s: cannot tell the size of %s, the type of '%s'; declare it with a plain typedef",
                    plan->job->source, binding->argument->type_name, resource->name);
    bool differs = resource->pointer && binding->type->bytes != resource->element->bytes;
    if (differs && resource->role != ROLE_BUFFER)
        return fail(error, STATUS_USAGE, "%s: '%s' is %s in one kernel and %s in another; use one type",
                    plan->job->source, resource->name, resource->pointer->type_name,
                    binding->argument->type_name);
    if (resource->pointer && binding->type->bytes < resource->element->bytes) return true;
    resource->pointer = binding->argument;
    resource->element = binding->type;
    return true;
}

static bool bind_one(Plan *plan, const Outline *outline, const Step *step, Binding *binding, Error *error) {
    const Argument *argument = binding->argument;
    g_autofree char *stem = previous_of(plan->job, argument->name);
    const char *name = stem ? stem : argument->name;
    Resource *resource = plan_resource(plan, name);
    if (!resource && !is_declared(plan->job, name)) return true;
    if (!resource)
        resource = add_resource(plan, name, job_setting(plan->job, name) ? ROLE_INPUT : ROLE_BUFFER);
    binding->resource = resource;
    const Binding *present = stem ? find_argument(step, stem) : NULL;
    binding->kind = present && present->argument->writable ? BIND_PREVIOUS : BIND_MEMORY;
    resource->has_previous |= binding->kind == BIND_PREVIOUS;
    resource->written |= argument->writable;
    if (resource->setting && !resource->path)
        resource->path = setting_path(resource->setting, argument, binding->type);
    if (!argument_is_image(argument)) return use_as_pointer(plan, resource, binding, error);

    Texels texels = traits_texels(outline, step->kernel->name, argument->name, argument->writable);
    if (resource->image && (texels != resource->texels || argument->kind != resource->image->kind))
        return fail(error, STATUS_USAGE,
                    "%s: image '%s' is used in two ways; keep to floats or to integers, and to 2D or 3D",
                    plan->job->source, name);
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
    if (plan->job->bands)
        return fail(
            error, STATUS_USAGE,
            "%s: --bands cannot hold a part of '%s', which is an input or a buffer too; leave out --bands",
            plan->job->source, shown->name);
    return shown->pointer || shown->texels == TEXELS_FLOAT ||
           fail(error, STATUS_USAGE,
                "%s: '%s' is the picture and a buffer, so it must hold floats; use write_imagef",
                plan->job->source, shown->name);
}

bool bind_memory(Plan *plan, const Outline *outline, Error *error) {
    const char *output = choose_output(plan, error);
    if (!output) return false;
    bool is_copy = is_declared(plan->job, output);
    g_autofree char *name = g_strconcat(is_copy ? "copy of " : "", output, NULL);
    Resource *picture = add_resource(plan, name, ROLE_OUTPUT);
    FOR_EACH_STEP (step, plan)
        FOR_EACH_BINDING (binding, step)
            if (argument_is_memory(binding->argument) && !bind_one(plan, outline, step, binding, error))
                return false;
    return !is_copy || show(plan, picture, plan_resource(plan, output), error);
}
