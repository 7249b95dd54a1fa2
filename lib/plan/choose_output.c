#include "plan/choose_output.h"

#include "base/suggest.h"
#include "plan/pixel_layout.h"

#include <string.h>

bool is_declared(const PictureOptions *options, const char *name) {
    return picture_setting(options, name) || g_hash_table_contains(options->buffers_by_name, name);
}

char *previous_of(const PictureOptions *options, const Binding *binding) {
    const char *name = binding->name;
    if (!g_str_has_suffix(name, PREVIOUS_SUFFIX) || binding->setting ||
        g_hash_table_contains(options->buffers_by_name, name))
        return NULL;
    return g_strndup(name, strlen(name) - strlen(PREVIOUS_SUFFIX));
}

static bool can_hold_picture(const PictureOptions *options, const Binding *binding) {
    const Argument *argument = binding->argument;
    g_autofree char *stem = previous_of(options, binding);
    return argument->writable && (argument->kind == ARGUMENT_GLOBAL || argument->kind == ARGUMENT_IMAGE_2D) &&
           !(stem && is_declared(options, stem));
}

static bool can_be_output(const PictureOptions *options, const Binding *binding) {
    return can_hold_picture(options, binding) && !is_declared(options, binding->name);
}

// For a kernel that works in place. NULL unless there is just one.
static const Binding *only_writable(const PictureOptions *options, const Step *step) {
    const Binding *found = NULL;
    FOR_EACH_BINDING (binding, step) {
        if (!can_hold_picture(options, binding)) continue;
        if (found) return NULL;
        found = binding;
    }
    return found;
}

static bool is_integer(const Binding *binding) {
    return binding->argument->kind == ARGUMENT_VALUE && binding->type->kind == TYPE_NUMBER &&
           binding->type->lanes == 1 && !scalars[binding->type->scalar].is_real;
}

static bool starts_like_render(const PictureOptions *options, const Step *step) {
    return step->kernel->argument_count >= 3 && is_integer(&step->bindings[0]) &&
           is_integer(&step->bindings[1]) && can_be_output(options, &step->bindings[2]);
}

// The argument that has this name or is bound to it, if it can hold the picture.
static const Binding *output_named(const Plan *plan, const char *name) {
    FOR_EACH_BINDING (binding, plan_entry(plan)) {
        bool has_name = g_str_equal(binding->argument->name, name) || g_str_equal(binding->name, name);
        if (has_name && can_hold_picture(plan->options, binding)) return binding;
    }
    return NULL;
}

static const Binding *output_by_convention(const Plan *plan, const GPtrArray *candidates) {
    const Step *entry = plan_entry(plan);
    const Binding *output = output_named(plan, "out");
    if (!output) output = output_named(plan, "output");
    if (!output) output = only_writable(plan->options, entry);
    if (!output && candidates->len == 1) output = candidates->pdata[0];
    if (!output && starts_like_render(plan->options, entry)) output = &entry->bindings[2];
    return output;
}

static bool explain_missing_output(const Plan *plan, const GPtrArray *candidates, Error *error) {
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
        const char *name = ((const Binding *)candidates->pdata[i])->argument->name;
        g_string_append_printf(cure, "%s --out %s", i == 0 ? "add" : " or", name);
        if (options->out) suggestion_offer(&suggestion, name);
    }
    if (!options->out) g_string_append(cure, ", or --save NAME=FILE in place of a picture");
    return suggestion_append(&suggestion, "", cure->str, error);
}

static bool holds_pixels(const PictureOptions *options, const Binding *binding) {
    return argument_is_image(binding->argument) ||
           pixel_layout_of_output(binding->type, options, &(PixelLayout){0}, &(Error){0});
}

bool choose_output(const Plan *plan, const Binding **output, Error *error) {
    const PictureOptions *options = plan->options;
    g_autoptr(GPtrArray) candidates = g_ptr_array_new();
    FOR_EACH_BINDING (binding, plan_entry(plan))
        if (can_be_output(options, binding)) g_ptr_array_add(candidates, binding);
    *output = options->out ? output_named(plan, options->out) : output_by_convention(plan, candidates);

    bool is_optional = options->picture_is_optional && !picture_has_pass_after(options);
    if (!*output && (options->out || !is_optional)) return explain_missing_output(plan, candidates, error);
    // An argument that would otherwise have no memory still gets that of a picture.
    if (*output && is_optional && (!can_be_output(options, *output) || !holds_pixels(options, *output)))
        *output = NULL;
    return true;
}
