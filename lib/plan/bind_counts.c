#include "plan/bind.h"

#include "base/suggest.h"

static const Argument count_argument = {.name = "count", .type_name = "int"};
static const Type count_type = {
    .kind = TYPE_NUMBER, .bytes = 4, .scalar = SCALAR_I32, .lanes = 1, .nodes = 1};

static bool unknown_name(const Plan *plan, const char *name, Error *error) {
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    for (Builtin side = BUILTIN_WIDTH; side <= BUILTIN_HEIGHT; side++)
        g_ptr_array_add(names, g_strdup(builtin_names[side]));
    for (guint i = 0; i < plan->options->settings->len; i++)
        g_ptr_array_add(names, g_strdup(((Setting *)plan->options->settings->pdata[i])->name));
    for (guint i = 0; i < plan->resources->len; i++)
        for (const char *const *suffix = extent_suffixes; *suffix; suffix++)
            g_ptr_array_add(names, g_strconcat(((Resource *)plan->resources->pdata[i])->name, *suffix, NULL));
    Suggestion suggestion = {.typed = name};
    for (guint i = 0; i < names->len; i++) suggestion_offer(&suggestion, names->pdata[i]);
    error_set(error, STATUS_USAGE, "'%s' is neither a parameter nor the extent of memory that a kernel uses",
              name);
    return suggestion_append(&suggestion, "", "declare it with '#pragma runcl param NAME=N'", error);
}

static const Binding *bind_name(Plan *plan, const char *name, Error *error) {
    Binding *binding = g_hash_table_lookup(plan->counts, name);
    if (binding) return binding;
    if (plan_resource(plan, name)) {
        error_set(error, STATUS_USAGE, "'%s' is memory, not a number; did you mean '%s_count'?", name, name);
        return NULL;
    }
    binding = g_new(Binding, 1);
    *binding = (Binding){
        .argument = &count_argument, .type = &count_type, .setting = picture_setting(plan->options, name)};
    g_hash_table_insert(plan->counts, (char *)name, binding);
    if (!bind_value(plan, binding, name, error))
        error_prefix(error, "%s: %s", binding->setting ? binding->setting->origin : plan->options->source,
                     name);
    else if (binding->kind != BIND_MISSING || unknown_name(plan, name, error))
        return binding;
    return NULL;
}

// `sized` is the buffer that the product is an axis of, or NULL.
static bool bind_product(Plan *plan, const Product *product, const BufferSpec *sized, Error *error) {
    for (int i = 0; i < product->length; i++) {
        const char *name = product->factors[i].name;
        const Binding *binding = name ? bind_name(plan, name, error) : NULL;
        if (name && !binding) return false;
        if (!binding || binding->builtins->len == 0) continue;
        const BuiltinUse *use = &g_array_index(binding->builtins, BuiltinUse, 0);
        if (use->builtin > BUILTIN_HEIGHT && use->builtin != BUILTIN_EXTENT)
            return fail(error, STATUS_USAGE,
                        "a count cannot follow '%s', which changes as the job runs; use a parameter, width, "
                        "height or an extent such as X_count",
                        builtin_names[use->builtin]);
        const BufferSpec *other = use->resource ? use->resource->buffer : NULL;
        if (sized && other && other->axes > 0 && other->index >= sized->index)
            return fail(error, STATUS_USAGE, "'%s' is not known yet; declare buffer %s first", name,
                        other->name);
    }
    return true;
}

bool bind_counts(Plan *plan, Error *error) {
    for (guint i = 0; i < plan->resources->len; i++) {
        const BufferSpec *buffer = ((Resource *)plan->resources->pdata[i])->buffer;
        for (int axis = 0; buffer && axis < buffer->axes; axis++)
            if (!bind_product(plan, &buffer->size[axis], buffer, error))
                return fail_in(error, "%s: buffer %s", buffer->origin, buffer->name);
    }
    FOR_EACH_STEP (step, plan)
        if (step->pass && !bind_product(plan, &step->pass->repeat, NULL, error))
            return fail_in(error, "%s: pass %s", step->pass->origin, step->pass->name);
    return true;
}
