#include "engine/limits.h"

bool limits_check_local_memory(const Renderer *renderer, const Step *step, Error *error) {
    const DeviceInfo *device = device_info(renderer->device);
    size_t bytes = kernel_limits(renderer_launch(renderer, step)->kernel).local_bytes;
    return bytes <= device->local_bytes || fail(error, STATUS_USAGE,
                                                "%s: kernel %s declares %zu bytes of local memory, and %s "
                                                "has %zu; make its local arrays smaller",
                                                renderer->plan->options->source, step->kernel->name, bytes,
                                                device->name, (size_t)device->local_bytes);
}

static bool runs_several_kernels(const Plan *plan) {
    FOR_EACH_STEP (step, plan)
        if (step->kernel != plan_entry(plan)->kernel) return true;
    return false;
}

bool limits_check_variables(const Renderer *renderer, Error *error) {
    const Plan *plan = renderer->plan;
    const DeviceInfo *device = device_info(renderer->device);
    // Without -cl-std=CL2.0, PoCL 3 builds the source only if its variables lie in a dead branch.
    if (!variables_exist(plan->variables) ||
        (device->mistreats_variables && picture_opencl_c_version(plan->options) != 2))
        return true;
    if (plan->options->bands && plan->step_count > 1)
        return fail(error, STATUS_USAGE,
                    "%s: under --bands the passes cannot share the program's variables; keep them in a "
                    "buffer, or leave out --bands",
                    plan->options->source);
    // PoCL 3 links each kernel alone, and takes a kernel's static for local memory.
    if (device->mistreats_variables && (plan->variables.inside || runs_several_kernels(plan)))
        return fail(error, STATUS_DEVICE,
                    "%s: %s neither keeps a static variable nor shares a variable between kernels; keep it "
                    "in a buffer, or choose another device with -d",
                    plan->options->source, device->name);
    return true;
}
