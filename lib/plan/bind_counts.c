#include "plan/bind.h"

#include "base/suggest.h"
#include "options/parse.h"

#include <string.h>

static const Argument count_argument = {.name = "count", .type_name = "int"};
static const Type count_type = {
    .kind = TYPE_NUMBER, .bytes = 4, .scalar = SCALAR_I32, .lanes = 1, .nodes = 1};

static const Type real_type = {.kind = TYPE_NUMBER, .bytes = 8, .scalar = SCALAR_F64, .lanes = 1, .nodes = 1};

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

// By a kernel's argument of this name or, if there is none, by how its value is written.
static bool stands_for_real(const Plan *plan, const char *name) {
    const Setting *setting = picture_setting(plan->options, name);
    FOR_EACH_STEP (step, plan)
        FOR_EACH_BINDING (binding, step) {
            bool takes_it = g_str_equal(binding->name, name) ||
                            (setting && binding->setting && g_strcmp0(binding->setting->text, name) == 0);
            if (takes_it && binding->argument->kind == ARGUMENT_VALUE && binding->type->kind == TYPE_NUMBER)
                return scalars[binding->type->scalar].is_real;
        }
    return setting && (setting->is_keyed || json_is_real(setting->json) ||
                       (setting->text && (strchr(setting->text, '.') || strstr(setting->text, "time"))));
}

static const Binding *bind_name(Plan *plan, const char *name, bool may_be_real, Error *error) {
    Binding *binding = g_hash_table_lookup(plan->counts, name);
    // A binding gets its name once it is complete.
    if (binding && !binding->name)
        error_set(error, STATUS_USAGE, "'%s' depends on itself; give it a number", name);
    if (binding) return binding->name ? binding : NULL;
    if (plan_resource(plan, name)) {
        error_set(error, STATUS_USAGE, "'%s' is memory, not a number; did you mean '%s_count'?", name, name);
        return NULL;
    }
    binding = g_new(Binding, 1);
    *binding = (Binding){.argument = &count_argument,
                         .type = may_be_real && stands_for_real(plan, name) ? &real_type : &count_type,
                         .setting = picture_setting(plan->options, name)};
    g_hash_table_insert(plan->counts, (char *)name, binding);
    bool is_bound = bind_value(plan, binding, name, error);
    binding->name = name;
    if (!is_bound)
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
        if (product->factors[i].is_element)
            return fail(
                error, STATUS_USAGE,
                "a count cannot follow a number in '%s', which changes as the job runs; use a parameter",
                name);
        const Binding *binding = name ? bind_name(plan, name, false, error) : NULL;
        if (name && !binding) return false;
        if (!binding || binding->builtins->len == 0) continue;
        const BuiltinUse *use = &g_array_index(binding->builtins, BuiltinUse, 0);
        if (use->count && !bind_product(plan, use->count, sized, error)) return false;
        if (use->builtin > BUILTIN_HEIGHT && use->builtin != BUILTIN_EXTENT && use->builtin != BUILTIN_COUNT)
            return fail(error, STATUS_USAGE,
                        "a count cannot follow '%s', which changes as the job runs; use a parameter, width, "
                        "height or an extent such as X_count",
                        use->track ? name : builtin_names[use->builtin]);
        const BufferSpec *other = use->resource ? use->resource->buffer : NULL;
        if (sized && other && other->axes > 0 && other->index >= sized->index)
            return fail(error, STATUS_USAGE, "'%s' is not known yet; declare buffer %s first", name,
                        other->name);
    }
    return true;
}

static bool check_element(const Plan *plan, const char *name, Error *error) {
    const Resource *resource = plan_resource(plan, name);
    if (!resource)
        return fail(error, STATUS_USAGE, "there is no buffer or input '%s'; --describe lists them", name);
    return (resource->pointer && type_as_number(resource->element, &(Type){0})) ||
           fail(error, STATUS_USAGE,
                "'%s' is no list of numbers of one type; let a pass copy the number into a buffer that is",
                name);
}

const Product *bind_formula(Plan *plan, const char *text, bool may_change, Error *error) {
    Product *product = g_new0(Product, 1);
    g_ptr_array_add(plan->products, product);
    if (!product_parse(text, product, error)) return NULL;
    if (!may_change) return bind_product(plan, product, NULL, error) ? product : NULL;

    for (const Factor *factor = product->factors; factor < product->factors + product->length; factor++) {
        if (!factor->name) continue;
        if (factor->is_element ? !check_element(plan, factor->name, error)
                               : !bind_name(plan, factor->name, true, error))
            return NULL;
    }
    return product;
}

static bool bind_range(Plan *plan, Step *step, const RangeSpec *range, Error *error) {
    if (!range->text || (step->over = find_measured(plan, range->text))) return true;
    step->counts = range;
    if (step->traits.unknown_axis_line) step->traits.dimensions = MAX(step->traits.dimensions, range->axes);

    bool is_unknown_name = is_identifier(range->text) && !picture_setting(plan->options, range->text) &&
                           !find_builtin(plan, range->text, &(BuiltinUse){0});
    if (is_unknown_name) {
        Suggestion suggestion = {.typed = range->text};
        FOR_EACH_RESOURCE (resource, plan) suggestion_offer(&suggestion, resource->name);
        for (Builtin side = BUILTIN_WIDTH; side <= BUILTIN_HEIGHT; side++)
            suggestion_offer(&suggestion, builtin_names[side]);
        error_set(error, STATUS_USAGE, "there is no buffer or input '%s'", range->text);
        return suggestion_append(
            &suggestion, "", "declare it with '#pragma runcl buffer' and use it in a kernel, or give a count",
            error);
    }
    for (int axis = 0; axis < range->axes; axis++)
        if (!bind_product(plan, &range->counts[axis], NULL, error) ||
            !bind_product(plan, &range->starts[axis], NULL, error))
            return false;
    return true;
}

bool bind_counts(Plan *plan, Error *error) {
    for (guint i = 0; i < plan->resources->len; i++) {
        const BufferSpec *buffer = ((Resource *)plan->resources->pdata[i])->buffer;
        for (int axis = 0; buffer && axis < buffer->axes; axis++)
            if (!bind_product(plan, &buffer->size[axis], buffer, error))
                return fail_in(error, "%s: buffer %s", buffer->origin, buffer->name);
    }
    FOR_EACH_STEP (step, plan) {
        const PassSpec *pass = step->pass;
        if (!bind_range(plan, step, pass ? &pass->over : &plan->options->over, error))
            return fail_in(error, "%s", pass ? pass->origin : plan->options->over_origin);
        if (pass && !bind_product(plan, &pass->repeat, NULL, error))
            return fail_in(error, "%s: pass %s", pass->origin, pass->name);
    }
    return true;
}
