#include "plan/motion.h"

#include "codec/sound.h"
#include "codec/video.h"
#include "plan/texture_input.h"

#define BIT(builtin) (1U << (builtin))
#define OF_TIME (BIT(BUILTIN_TIME) | BIT(BUILTIN_FRAME) | BIT(BUILTIN_KEYED) | BIT(BUILTIN_CLOCK))
#define OF_CHANCE (BIT(BUILTIN_SEED) | BIT(BUILTIN_FRAME_SEED) | BIT(BUILTIN_SAMPLE))

static unsigned builtins_of(const Binding *binding) {
    unsigned builtins = 0;
    for (guint i = 0; binding->builtins && i < binding->builtins->len; i++)
        builtins |= BIT(g_array_index(binding->builtins, BuiltinUse, i).builtin);
    return builtins;
}

// A shader's kernels have only the arguments that its code uses.
static bool is_read(const Plan *plan, Study *study, const Step *step, const Binding *binding) {
    return plan->options->is_shader || study_reads_value(study, step->kernel->name, binding->argument->name);
}

// Those that formulas and counts name.
static unsigned builtins_in_counts(const Plan *plan) {
    unsigned builtins = 0;
    GHashTableIter counts;
    g_hash_table_iter_init(&counts, plan->counts);
    for (void *binding = NULL; g_hash_table_iter_next(&counts, NULL, &binding);)
        builtins |= builtins_of(binding) & (OF_TIME | OF_CHANCE);
    return builtins;
}

static unsigned builtins_read_up_to(const Plan *plan, Study *study, const Step *last) {
    unsigned builtins = builtins_in_counts(plan);
    for (const Step *step = plan->steps; step <= last; step++)
        FOR_EACH_BINDING (binding, step) {
            unsigned own = builtins_of(binding) & (OF_TIME | OF_CHANCE);
            if (own && is_read(plan, study, step, binding)) builtins |= own;
        }
    return builtins;
}

static bool plays(const Resource *resource) {
    return resource->path && (video_can_read(resource->path) || sound_can_read(resource->path));
}

static bool step_reads(const Step *step, const Resource *resource) {
    FOR_EACH_BINDING (binding, step)
        if (binding->resource == resource && binding->access.reads) return true;
    return g_ptr_array_find(step->elements_of, resource, NULL);
}

// By the declaration, as the study of the code can miss a write.
static bool step_writes(const Step *step, const Resource *resource) {
    FOR_EACH_BINDING (binding, step)
        if (binding->resource == resource && binding->argument->writable) return true;
    return false;
}

// A frame that writes before it reads, and leaves nothing to chance, writes the same elements as the last
// one.
static bool is_rewritten_alike(const Plan *plan, Study *study, const Resource *resource) {
    bool was_read = resource->has_previous;
    FOR_EACH_STEP (step, plan) {
        if (step_runs_after(step)) continue;
        was_read |= step_reads(step, resource);
        if (step_writes(step, resource) &&
            (was_read || (step->pass && step->pass->once) || builtins_read_up_to(plan, study, step)))
            return false;
    }
    return true;
}

static bool frames_are_alike(const Plan *plan, Study *study) {
    if (plan->is_animated || plan->reads_mouse || variables_exist(plan->variables) ||
        plan->options->is_shader)
        return false;
    FOR_EACH_RESOURCE (resource, plan)
        if (plays(resource) || (resource->carries_state && !is_rewritten_alike(plan, study, resource)))
            return false;
    return true;
}

void motion_find(Plan *plan, Study *study) {
    FOR_EACH_STEP (step, plan)
        FOR_EACH_BINDING (binding, step)
            plan->reads_mouse |= binding->is_mouse && is_read(plan, study, step, binding);
    plan->is_animated = (builtins_read_up_to(plan, study, plan_entry(plan)) & OF_TIME) != 0;
    FOR_EACH_RESOURCE (resource, plan)
        plan->is_animated |= resource_texture_shape(resource) && plays(resource);

    plan->rewrites_alike = plan->frames_carry_state && frames_are_alike(plan, study);
    if (plan->rewrites_alike) plan->frames_carry_state = false;
    plan->is_animated |= plan->frames_carry_state;
}
