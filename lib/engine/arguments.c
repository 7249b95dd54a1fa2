#include "engine/arguments.h"

#include "engine/builtins.h"
#include "engine/counts.h"

#include <math.h>
#include <string.h>

// Sets *changed if the bytes differ from those of the last launch.
static bool fill_builtins(const Renderer *renderer, const Step *step, const Binding *binding, Moment moment,
                          int iteration, uint8_t *bytes, bool *changed, Error *error) {
    for (guint i = 0; i < binding->builtins->len; i++) {
        const BuiltinUse *use = &g_array_index(binding->builtins, BuiltinUse, i);
        const ScalarInfo *type = &scalars[use->scalar];
        double value = 0;
        if (!builtin_value(renderer, use, (Occasion){step, moment, iteration}, &value, error))
            return fail_in(error, "%s: argument '%s'", renderer->plan->options->source,
                           binding->argument->name);
        const Setting *setting = binding->setting;
        if (use->count && setting && setting->has_range && !(value >= setting->low && value <= setting->high))
            return fail(error, STATUS_USAGE,
                        "%s: %s is %.12g, which is outside its range; keep it from %.12g to %.12g",
                        setting->origin, setting->name, value, setting->low, setting->high);
        const bool is_seed = use->builtin == BUILTIN_SEED || use->builtin == BUILTIN_FRAME_SEED;
        uint64_t bits = is_seed ? (uint64_t)value : 0; // it just loses its high bits
        if ((type->is_real || !is_seed) &&
            !scalar_store(use->scalar, type->is_real ? value : trunc(value), &bits))
            return fail(error, STATUS_USAGE,
                        "%s: argument '%s' is %.17g, which does not fit %s; declare a wider type",
                        renderer->plan->options->source, binding->argument->name, value, type->name);
        *changed |= memcmp(bytes + use->offset, &bits, type->bytes) != 0;
        memcpy(bytes + use->offset, &bits, type->bytes);
    }
    return true;
}

static bool set_memory(Renderer *renderer, Launch *launch, const Binding *binding, int index, Error *error) {
    Store *store = renderer_store(renderer, binding->resource);
    Memory *memory = contents_use(binding->kind == BIND_PREVIOUS ? &store->before : &store->now,
                                  argument_is_image(binding->argument), binding->argument->writable, error);
    if (!memory || (memory != launch->arguments[index].memory &&
                    !kernel_set_memory(launch->kernel, index, memory, error)))
        return false;
    launch->arguments[index].memory = memory;
    if (argument_is_image(binding->argument) && !binding->argument->writable)
        kernel_reads_image(launch->kernel, index, memory);
    return true;
}

// Drivers crash, or report a lack of resources, if this is left to them.
static bool set_local(const Renderer *renderer, const Step *step, const Binding *binding, int index,
                      size_t *total_bytes, Error *error) {
    const Launch *launch = renderer_launch(renderer, step);
    size_t count = binding->local_count ? binding->local_count : range_group_items(&launch->range);
    BuiltinUse formula = {.builtin = BUILTIN_COUNT, .count = binding->local_formula};
    if (formula.count && !renderer_measure(renderer, &formula, step_runs_after(step), &count, error))
        return fail_in(error, "%s: %s", binding->setting->origin, binding->name);
    size_t bytes = binding->type->bytes * MAX(count, 1);
    const DeviceInfo *device = device_info(renderer->device);
    *total_bytes += bytes;
    if (*total_bytes <= device->local_bytes)
        return kernel_set_value(launch->kernel, index, (Span){NULL, bytes}, error);
    return fail(
        error, STATUS_USAGE,
        "%s: '%s' brings local memory to %zu bytes, and %s has %zu; give it fewer elements with --set %s=N",
        renderer->plan->options->source, binding->argument->name, *total_bytes, device->name,
        (size_t)device->local_bytes, binding->argument->name);
}

static bool set_value(Renderer *renderer, const Step *step, const Binding *binding, Moment moment,
                      int iteration, Error *error) {
    Launch *launch = renderer_launch(renderer, step);
    int index = (int)(binding - step->bindings);
    ArgumentState *state = &launch->arguments[index];
    bool changed = !state->value;
    if (!state->value) state->value = g_memdup2(binding->value, binding->type->bytes);
    if (!fill_builtins(renderer, step, binding, moment, iteration, state->value, &changed, error))
        return false;
    return !changed ||
           kernel_set_value(launch->kernel, index, (Span){state->value, binding->type->bytes}, error);
}

// A step may take one X_prev as several arguments.
static bool is_first_previous(const Step *step, const Binding *binding) {
    for (const Binding *earlier = step->bindings; earlier < binding; earlier++)
        if (earlier->kind == BIND_PREVIOUS && earlier->resource == binding->resource) return false;
    return binding->kind == BIND_PREVIOUS;
}

static void swap_with_previous(Store *store) {
    Contents held = store->now;
    store->now = store->before;
    store->before = held;
}

bool arguments_set(Renderer *renderer, const Step *step, Moment moment, int iteration, Error *error) {
    FOR_EACH_BINDING (binding, step)
        if (is_first_previous(step, binding)) swap_with_previous(renderer_store(renderer, binding->resource));
    Launch *launch = renderer_launch(renderer, step);
    bool is_first = launch->count == 0;
    size_t local_bytes = kernel_limits(launch->kernel).local_bytes;
    FOR_EACH_BINDING (binding, step) {
        int index = (int)(binding - step->bindings);
        bool ok = true;
        if (binding->kind == BIND_VALUE)
            ok = set_value(renderer, step, binding, moment, iteration, error);
        else if (binding->resource)
            ok = set_memory(renderer, launch, binding, index, error);
        else if (is_first && binding->kind == BIND_SAMPLER)
            ok = kernel_set_sampler(launch->kernel, index, binding->sampler, error);
        else if (is_first)
            ok = set_local(renderer, step, binding, index, &local_bytes, error);
        if (!ok) return false;
    }
    return true;
}
