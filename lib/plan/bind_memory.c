#include "plan/bind.h"

#include "base/suggest.h"
#include "plan/value.h"

#include <string.h>

static const BufferSpec *find_buffer(const PictureOptions *options, const char *name) {
    return g_hash_table_lookup(options->buffers_by_name, name);
}

static bool is_declared(const PictureOptions *options, const char *name) {
    return picture_setting(options, name) || find_buffer(options, name);
}

// The X of an argument named X_prev, or NULL.
static char *previous_of(const PictureOptions *options, const char *name) {
    if (!g_str_has_suffix(name, PREVIOUS_SUFFIX) || is_declared(options, name)) return NULL;
    g_autofree char *stem = g_strndup(name, strlen(name) - strlen(PREVIOUS_SUFFIX));
    return is_declared(options, stem) ? g_steal_pointer(&stem) : NULL;
}

static const Binding *find_argument(const Step *step, const char *name) {
    FOR_EACH_BINDING (binding, step)
        if (g_str_equal(binding->argument->name, name)) return binding;
    return NULL;
}

static bool can_hold_picture(const PictureOptions *options, const Argument *argument) {
    g_autofree char *stem = previous_of(options, argument->name);
    return argument->writable && (argument->kind == ARGUMENT_GLOBAL || argument->kind == ARGUMENT_IMAGE_2D) &&
           !stem;
}

static bool can_be_output(const PictureOptions *options, const Argument *argument) {
    return can_hold_picture(options, argument) && !is_declared(options, argument->name);
}

// For a kernel that works in place. NULL unless there is just one.
static const char *only_writable(const PictureOptions *options, const Step *step) {
    const char *name = NULL;
    FOR_EACH_BINDING (binding, step) {
        if (!can_hold_picture(options, binding->argument)) continue;
        if (name) return NULL;
        name = binding->argument->name;
    }
    return name;
}

static bool is_integer(const Binding *binding) {
    return binding->argument->kind == ARGUMENT_VALUE && binding->type->kind == TYPE_NUMBER &&
           binding->type->lanes == 1 && !scalars[binding->type->scalar].is_real;
}

static bool starts_like_render(const PictureOptions *options, const Step *step) {
    return step->kernel->argument_count >= 3 && is_integer(&step->bindings[0]) &&
           is_integer(&step->bindings[1]) && can_be_output(options, step->bindings[2].argument);
}

// The argument of this name, if it can hold the picture.
static const char *output_named(const Plan *plan, const char *name) {
    const Binding *named = find_argument(plan_entry(plan), name);
    return named && can_hold_picture(plan->options, named->argument) ? named->argument->name : NULL;
}

static const char *output_by_convention(const Plan *plan, const GPtrArray *candidates) {
    const Step *entry = plan_entry(plan);
    const char *name = output_named(plan, "out");
    if (!name) name = output_named(plan, "output");
    if (!name) name = only_writable(plan->options, entry);
    if (!name && candidates->len == 1) name = candidates->pdata[0];
    if (!name && starts_like_render(plan->options, entry)) name = entry->bindings[2].argument->name;
    return name;
}

static void explain_missing_output(const Plan *plan, const GPtrArray *candidates, Error *error) {
    const PictureOptions *options = plan->options;
    const char *kernel = plan_entry(plan)->kernel->name;
    if (options->out)
        error_set(error, STATUS_USAGE, "%s: kernel %s has no writable pointer or image named '%s'",
                  options->source, kernel, options->out);
    else
        error_set(error, STATUS_USAGE, "%s: cannot tell which argument of kernel %s is the picture",
                  options->source, kernel);
    Suggestion suggestion = {.typed = options->out};
    g_autoptr(GString) cure =
        g_string_new(candidates->len == 0 ? "it needs one such as 'global float *out'" : "");
    for (guint i = 0; i < candidates->len; i++) {
        g_string_append_printf(cure, "%s --out %s", i == 0 ? "add" : " or", (char *)candidates->pdata[i]);
        if (options->out) suggestion_offer(&suggestion, candidates->pdata[i]);
    }
    suggestion_append(&suggestion, "", cure->str, error);
}

static const char *choose_output(const Plan *plan, Error *error) {
    const PictureOptions *options = plan->options;
    g_autoptr(GPtrArray) candidates = g_ptr_array_new();
    FOR_EACH_BINDING (binding, plan_entry(plan))
        if (can_be_output(options, binding->argument))
            g_ptr_array_add(candidates, (char *)binding->argument->name);
    const char *name =
        options->out ? output_named(plan, options->out) : output_by_convention(plan, candidates);
    if (!name) explain_missing_output(plan, candidates, error);
    return name;
}

static Resource *add_resource(Plan *plan, const char *name, Role role) {
    Resource *resource = g_new(Resource, 1);
    *resource = (Resource){.name = g_strdup(name), .index = (int)plan->resources->len, .role = role};
    if (role == ROLE_INPUT) resource->setting = picture_setting(plan->options, name);
    if (role == ROLE_BUFFER) resource->buffer = find_buffer(plan->options, name);
    g_ptr_array_add(plan->resources, resource);
    return resource;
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

static bool bind_one(Plan *plan, Study *study, const Step *step, Binding *binding, Error *error) {
    const Argument *argument = binding->argument;
    g_autofree char *stem = previous_of(plan->options, argument->name);
    const char *name = stem ? stem : argument->name;
    Resource *resource = plan_resource(plan, name);
    if (!resource && !is_declared(plan->options, name)) return true;
    if (!resource)
        resource = add_resource(plan, name, picture_setting(plan->options, name) ? ROLE_INPUT : ROLE_BUFFER);
    binding->resource = resource;
    const Binding *present = stem ? find_argument(step, stem) : NULL;
    binding->kind = present && present->argument->writable ? BIND_PREVIOUS : BIND_MEMORY;
    resource->has_previous |= binding->kind == BIND_PREVIOUS;
    resource->written |= argument->writable;
    if (resource->setting && !resource->path)
        resource->path = setting_path(resource->setting, argument, binding->type);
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

bool bind_memory(Plan *plan, Study *study, Error *error) {
    const char *output = choose_output(plan, error);
    if (!output) return false;
    bool is_copy = is_declared(plan->options, output);
    g_autofree char *name = g_strconcat(is_copy ? "copy of " : "", output, NULL);
    Resource *picture = add_resource(plan, name, ROLE_OUTPUT);
    FOR_EACH_STEP (step, plan)
        FOR_EACH_BINDING (binding, step)
            if (argument_is_memory(binding->argument) && !bind_one(plan, study, step, binding, error))
                return false;
    return !is_copy || show(plan, picture, plan_resource(plan, output), error);
}
