#include "plan/flow.h"

static bool has_effect(const Plan *plan, const Step *step, const bool *is_wanted) {
    if (!step->pass || step->traits.prints || variables_exist(plan->variables)) return true;
    FOR_EACH_BINDING (binding, step)
        if (binding->resource && binding->access.writes && is_wanted[binding->resource->index]) return true;
    return false;
}

static bool want(const Resource *resource, bool *is_wanted) {
    bool is_new = !is_wanted[resource->index];
    is_wanted[resource->index] = true;
    return is_new;
}

// Returns whether any of them is new.
static bool want_what_is_read(const Step *step, bool *is_wanted) {
    bool has_new = false;
    FOR_EACH_BINDING (binding, step)
        if (binding->resource && binding->access.reads) has_new |= want(binding->resource, is_wanted);
    for (guint i = 0; i < step->elements_of->len; i++)
        has_new |= want(step->elements_of->pdata[i], is_wanted);
    return has_new;
}

// The order of the steps does not count, since a buffer may be read in the next frame.
GPtrArray *flow_unread_passes(const Plan *plan, bool *is_wanted) {
    for (bool has_new = true; has_new;) {
        has_new = false;
        for (int i = plan->step_count - 1; i >= 0; i--)
            if (has_effect(plan, &plan->steps[i], is_wanted))
                has_new |= want_what_is_read(&plan->steps[i], is_wanted);
    }
    GPtrArray *unread = g_ptr_array_new();
    FOR_EACH_STEP (step, plan)
        if (!has_effect(plan, step, is_wanted)) g_ptr_array_add(unread, step);
    return unread;
}
