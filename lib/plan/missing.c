#include "plan/missing.h"

#include "plan/scene_input.h"

#include <string.h>

// Names that kernels written for other hosts give to what is built in here.
static const struct {
    const char *pattern, *builtin;
} likely_builtins[] = {
    {"^(w|nx|cols|columns)$|(?i:width)|[a-z]W$|_w$", "width"},
    {"^(h|ny|rows)$|(?i:height)|[a-z]H$|_h$", "height"},
    {"(?i)seed", "seed"},
    {"(?i)frame", "frame"},
    {"^t$|(?i:time)", "time"},

};

// The first input or buffer, whose count is a likely value; or NULL.
static const Resource *first_data(const Step *step) {
    FOR_EACH_BINDING (binding, step)
        if (binding->resource && (binding->resource->setting || binding->resource->buffer))
            return binding->resource;
    return NULL;
}

static char *number_hint(const Step *step, const char *name) {
    for (size_t i = 0; i < G_N_ELEMENTS(likely_builtins); i++)
        if (g_regex_match_simple(likely_builtins[i].pattern, name, G_REGEX_RAW, 0))
            return g_strdup_printf("--set %s=NUMBER, or the built-in with --set %s=%s", name, name,
                                   likely_builtins[i].builtin);
    const Resource *data = first_data(step);
    if (data && g_regex_match_simple("(?i)^num|count$|^n$|^len", name, G_REGEX_RAW, 0))
        return g_strdup_printf("--set %s=NUMBER, or the built-in with --set %s=%s_count", name, name,
                               data->name);
    return g_strdup_printf("--set %s=NUMBER", name);
}

char *binding_hint(const PictureOptions *options, const Step *step, const Binding *binding) {
    const Argument *argument = binding->argument;
    const Type *type = binding->type;
    const char *name = binding->name;
    if (argument->kind == ARGUMENT_UNSUPPORTED)
        return g_strdup("a type that runcl can fill, such as image2d_t or sampler_t with no typedef");
    if (argument_is_memory(argument) && g_str_has_suffix(name, PREVIOUS_SUFFIX))
        return g_strdup_printf("--buffer %.*s", (int)(strlen(name) - strlen(PREVIOUS_SUFFIX)), name);
    if (binding->type->kind == TYPE_NUMBER && argument_is_memory(argument) && options->is_shader)
        return g_strdup_printf("--set %s=A,B,...", name);
    if (argument_is_memory(argument))
        return g_strdup_printf(argument->writable ? "--set %s=FILE, or --buffer %s for zeroed memory"
                                                  : "--set %s=FILE%.0s",
                               name, name);
    if (type->kind == TYPE_STRUCT) return g_strdup_printf("--set '%s={\"%s\": ...}'", name, type[1].field);
    if (type->nodes > 1)
        return g_strdup_printf("--set %s=%s, or another name of the enum", name, type[1].field);
    if (type->lanes == 1) return number_hint(step, name);
    const char *const forms[] = {"VALUE", [2] = "X,Y", "X,Y,Z", "X,Y,Z,W"};
    return g_strdup_printf("--set %s=%s", name, type->lanes <= 4 ? forms[type->lanes] : "A,B,...");
}

// An argument such as mesh_materials has no value if the file of `mesh` is no mesh.
static bool check_mesh_of(const Plan *plan, const Binding *binding, Error *error) {
    g_autofree char *stem = scene_part_of(binding->name, &(ScenePart){PART_WHOLE});
    const Setting *whole = stem ? picture_setting(plan->options, stem) : NULL;
    return !whole || !whole->text || setting_is_scene(whole) ||
           !g_str_has_prefix(binding->argument->type_name, "rc_") ||
           fail(error, STATUS_USAGE,
                "%s: %s: %s is no mesh that runcl reads; export it as .gltf, .glb, .obj, .ply or .stl",
                whole->origin, stem, whole->text);
}

bool plan_check_complete(const Plan *plan, Error *error) {
    g_autoptr(GString) missing = g_string_new(NULL);
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    FOR_EACH_STEP (step, plan) {
        FOR_EACH_BINDING (binding, step) {
            if (binding->kind != BIND_MISSING || !g_hash_table_add(seen, (char *)binding->argument->name))
                continue;
            if (!check_mesh_of(plan, binding, error)) return false;
            // A shader's list brings its own count.
            if (plan->options->is_shader && binding > step->bindings &&
                argument_is_memory(binding[-1].argument) && g_str_has_suffix(binding->name, "_count") &&
                g_str_has_prefix(binding->name, binding[-1].name))
                continue;
            g_autofree char *hint = binding_hint(plan->options, step, binding);
            g_string_append_printf(missing, "%s%s: argument '%s' (%s) of kernel %s has no value; add %s",
                                   missing->len ? "\n" : "", plan->options->source, binding->argument->name,
                                   binding->argument->type_name, step->kernel->name, hint);
            if (step->pass && !plan->options->is_shader &&
                step->pass->arguments->len + step->pass->has_own_label > 0)
                g_string_append_printf(missing, ", or bind it in pass %s", step->pass->label);
        }
    }
    return missing->len == 0 || fail(error, STATUS_USAGE, "%s", missing->str);
}
