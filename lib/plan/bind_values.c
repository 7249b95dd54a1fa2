#include "plan/bind.h"

#include "base/file.h"
#include "base/suggest.h"
#include "options/parse.h"
#include "plan/value.h"

#include <string.h>

const char *const extent_suffixes[] = {"_count", "_width", "_height", "_depth", NULL};

static bool find_builtin(const Plan *plan, const char *name, BuiltinUse *use) {
    for (use->builtin = 0; use->builtin < BUILTIN_EXTENT; use->builtin++)
        if (g_str_equal(name, builtin_names[use->builtin])) return true;
    for (size_t i = 0; extent_suffixes[i]; i++) {
        if (!g_str_has_suffix(name, extent_suffixes[i])) continue;
        g_autofree char *stem = g_strndup(name, strlen(name) - strlen(extent_suffixes[i]));
        use->resource = plan_resource(plan, stem);
        use->axis = (int)i - 1;
    }
    return use->resource != NULL;
}

static bool resolve(const Plan *plan, Binding *binding, const Reference *reference, Error *error) {
    BuiltinUse use = {.offset = reference->offset, .scalar = reference->scalar};
    if (find_builtin(plan, reference->name, &use)) {
        g_array_append_val(binding->builtins, use);
        return true;
    }
    Suggestion suggestion = {.typed = reference->name};
    for (size_t i = 0; i < G_N_ELEMENTS(builtin_names); i++) suggestion_offer(&suggestion, builtin_names[i]);
    error_set(error, STATUS_USAGE, "'%s' is neither a number nor a built-in", reference->name);
    return suggestion_append(&suggestion, "", "write a number, or a name such as width or time", error);
}

static bool fill_from(const Plan *plan, Binding *binding, const Setting *setting, Error *error) {
    binding->path = setting_path(setting, binding->argument, binding->type);
    json_t *json = binding->json = setting_json(setting, binding->path, error);
    g_autoptr(GArray) references = g_array_new(false, false, sizeof(Reference));
    if (!json) return false;
    bool ok = value_fill(setting, json, binding->type, binding->value, references, error);
    for (guint i = 0; ok && i < references->len; i++)
        ok = resolve(plan, binding, &g_array_index(references, Reference, i), error);
    if (!ok && binding->path) error_prefix(error, "%s", binding->path);
    return ok;
}

// The position is in the picture's pixels, and --aa gives the kernel more of them.
static bool fill_mouse(Plan *plan, Binding *binding, Error *error) {
    plan->uses_mouse = true;
    const Setting *mouse = picture_setting(plan->options, "mouse");
    if (mouse && !fill_from(plan, binding, mouse, error)) return false;
    Scalar scalar = binding->type->scalar;
    for (uint8_t *lane = binding->value; lane < binding->value + 2 * scalars[scalar].bytes;
         lane += scalars[scalar].bytes)
        scalar_store(scalar, scalar_load(scalar, lane) * plan->options->aa, lane);
    return true;
}

static void start_value(Binding *binding) {
    binding->kind = BIND_VALUE;
    binding->value = g_malloc0(binding->type->bytes);
    binding->builtins = g_array_new(false, false, sizeof(BuiltinUse));
}

bool bind_value(Plan *plan, Binding *binding, const char *implied, Error *error) {
    const Setting *setting = binding->setting;
    bool is_number = binding->type->kind == TYPE_NUMBER;
    bool is_mouse = is_number && binding->type->lanes > 1 &&
                    (g_str_equal(implied, "mouse") || (setting && g_strcmp0(setting->text, "mouse") == 0));
    if (!setting && !is_mouse && !(is_number && find_builtin(plan, implied, &(BuiltinUse){0}))) return true;
    start_value(binding);
    if (is_mouse) return fill_mouse(plan, binding, error);
    return fill_from(plan, binding,
                     setting ? setting : &(Setting){.name = (char *)implied, .text = (char *)implied}, error);
}

static bool bind_sampler(Binding *binding, const char *text, Error *error) {
    SamplerSpec *sampler = &binding->sampler;
    g_auto(GStrv) words = g_strsplit_set(text, ", ", 0);
    const char *const defaults[] = {"", "nearest", "clamp", "edge", "pixel", NULL};
    for (char **word = words; *word; word++) {
        if (g_str_equal(*word, "linear"))
            sampler->linear = true;
        else if (g_str_equal(*word, "normalized"))
            sampler->normalized = true;
        else if (g_str_equal(*word, "border"))
            sampler->addressing = ADDRESS_BORDER;
        else if (g_str_equal(*word, "repeat"))
            sampler->addressing = ADDRESS_REPEAT;
        else if (g_str_equal(*word, "mirror"))
            sampler->addressing = ADDRESS_MIRROR;
        else if (!g_strv_contains(defaults, *word))
            return fail(
                error, STATUS_USAGE,
                "unknown word '%s'; a sampler takes nearest or linear, clamp, border, repeat or mirror, and "
                "pixel or normalized",
                *word);
    }
    binding->kind = BIND_SAMPLER;
    return sampler->normalized || sampler->addressing < ADDRESS_REPEAT ||
           fail(error, STATUS_USAGE,
                "OpenCL repeats and mirrors only coordinates from 0 to 1; add ',normalized'");
}

static bool bind_local(Binding *binding, const char *text, Error *error) {
    int count = 0;
    if (*text && !parse_int(text, 1, JOB_MAX_COUNT, &count, error)) return false;
    binding->kind = BIND_LOCAL;
    binding->local_count = (size_t)count;
    return true;
}

static bool bind_one(Plan *plan, Binding *binding, const char *implied, Error *error) {
    if (binding->argument->kind == ARGUMENT_VALUE) return bind_value(plan, binding, implied, error);
    const Setting *setting = binding->setting;
    if (binding->argument->kind != ARGUMENT_SAMPLER && binding->argument->kind != ARGUMENT_LOCAL) return true;
    g_autofree char *dumped = setting && setting->json ? json_dumps(setting->json, JSON_ENCODE_ANY) : NULL;
    const char *text = setting && setting->text ? setting->text : "";
    if (dumped) text = dumped;
    return binding->argument->kind == ARGUMENT_SAMPLER ? bind_sampler(binding, text, error)
                                                       : bind_local(binding, text, error);
}

// Two integers and then the output are width and height, unless a name says that they are something else.
static bool starts_with_size(const Plan *plan, const Step *step) {
    const Resource *output = plan->shown ? plan->shown : plan_output(plan);
    if (step->kernel->argument_count < 3 || step->bindings[2].resource != output) return false;
    for (Builtin side = BUILTIN_WIDTH; side <= BUILTIN_HEIGHT; side++) {
        const Binding *binding = &step->bindings[side];
        BuiltinUse use = {0};
        if (binding->type->kind != TYPE_NUMBER || binding->type->lanes > 1 ||
            scalars[binding->type->scalar].is_real ||
            (find_builtin(plan, binding->argument->name, &use) && use.builtin != side))
            return false;
        if (binding->setting && g_strcmp0(binding->setting->text, builtin_names[side]) != 0) return false;
    }
    return true;
}

// The field takes its value like an argument of its own, and then its place in the struct.
static bool bind_field(Plan *plan, Binding *whole, const Type *member, const Setting *setting, Error *error) {
    bool is_overridden = whole->setting && whole->setting->rank > setting->rank;
    Binding *field = is_overridden ? NULL : g_new(Binding, 1);
    g_hash_table_insert(plan->fields, setting->name, field);
    if (!field) return true;
    *field = (Binding){.argument = whole->argument, .type = member, .setting = setting};
    if (!bind_value(plan, field, setting->name, error))
        return fail_in(error, "%s: %s", setting->origin, setting->name);
    if (whole->kind == BIND_MISSING) start_value(whole);
    memcpy(whole->value + member->offset, field->value, member->bytes);
    for (guint i = whole->builtins->len; i-- > 0;)
        if (g_array_index(whole->builtins, BuiltinUse, i).offset - member->offset < member->bytes)
            g_array_remove_index(whole->builtins, i);
    for (guint i = 0; i < field->builtins->len; i++) {
        BuiltinUse use = g_array_index(field->builtins, BuiltinUse, i);
        use.offset += member->offset;
        g_array_append_val(whole->builtins, use);
    }
    return true;
}

static bool bind_fields(Plan *plan, Binding *whole, Error *error) {
    if (whole->argument->kind != ARGUMENT_VALUE || whole->type->kind != TYPE_STRUCT) return true;
    FOR_EACH_FIELD (member, whole->type) {
        g_autofree char *name = g_strconcat(whole->argument->name, ".", member->field, NULL);
        const Setting *setting = picture_setting(plan->options, name);
        if (setting && !bind_field(plan, whole, member, setting, error)) return false;
    }
    return true;
}

bool bind_values(Plan *plan, Error *error) {
    FOR_EACH_STEP (step, plan) {
        bool is_positional = starts_with_size(plan, step);
        FOR_EACH_BINDING (binding, step) {
            ptrdiff_t index = binding - step->bindings;
            const char *name = binding->argument->name;
            if (bind_one(plan, binding, is_positional && index < 2 ? builtin_names[index] : name, error))
                continue;
            return fail_in(error, "%s: %s",
                           binding->setting ? binding->setting->origin : plan->options->source, name);
        }
        FOR_EACH_BINDING (binding, step)
            if (!bind_fields(plan, binding, error)) return false;
    }
    return true;
}
