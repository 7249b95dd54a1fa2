#include "plan/plan.h"

const char *const builtin_names[BUILTIN_EXTENT] = {
    "width", "height", "time", "dt", "frame", "sample", "iteration", "seed", "frame_seed", "runcl_clock"};

static bool binding_uses_builtin(const Binding *binding, Builtin builtin) {
    for (guint i = 0; binding->builtins && i < binding->builtins->len; i++)
        if (g_array_index(binding->builtins, BuiltinUse, i).builtin == builtin) return true;
    return false;
}

bool step_uses_builtin(const Step *step, Builtin builtin) {
    FOR_EACH_BINDING (binding, step)
        if (binding_uses_builtin(binding, builtin)) return true;
    return false;
}

bool step_follows_time(const Step *step) {
    return step_uses_builtin(step, BUILTIN_TIME) || step_uses_builtin(step, BUILTIN_KEYED);
}

Resource *plan_resource(const Plan *plan, const char *name) {
    for (guint i = 0; i < plan->resources->len; i++) {
        Resource *resource = plan->resources->pdata[i];
        if (g_str_equal(resource->name, name)) return resource;
    }
    return NULL;
}

Binding *plan_indirect_parameter(const Plan *plan, const char *name) {
    Binding *counted = g_hash_table_lookup(plan->counts, name);
    return counted ? counted : g_hash_table_lookup(plan->fields, name);
}

GPtrArray *plan_indirect_parameters(const Plan *plan) {
    GPtrArray *bindings = g_ptr_array_new();
    for (guint i = 0; i < plan->options->settings->len; i++) {
        Binding *binding =
            plan_indirect_parameter(plan, ((Setting *)plan->options->settings->pdata[i])->name);
        if (binding) g_ptr_array_add(bindings, binding);
    }
    return bindings;
}
