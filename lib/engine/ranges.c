#include "engine/ranges.h"

#include "base/pages.h"

#include <string.h>

#define MAX_PADDING_BYTES ((size_t)64 << 20) // unless the memory itself is larger

// Of the elements alone, and for the output those of the whole picture.
static size_t exact_bytes(const Renderer *renderer, const Resource *resource) {
    const Store *store = renderer_store(renderer, resource);
    return resource->role == ROLE_OUTPUT ? store->input.count * pixel_bytes(renderer->pixels)
                                         : store_bytes(store, resource);
}

// Whether work-items beyond `items` write only beyond the ends of their memory, where renderer_padded_bytes()
// makes room.
static bool keeps_to_own_elements(const Renderer *renderer, const Step *step, size_t items) {
    if (step->traits.prints || variables_exist(renderer->plan->variables)) return false;
    FOR_EACH_BINDING (binding, step) {
        if (!binding->resource || !binding->argument->writable) continue;
        if (binding->own_elements * binding->type->bytes * items !=
                exact_bytes(renderer, binding->resource) ||
            renderer_store(renderer, binding->resource)->input.count < items)
            return false;
    }
    return true;
}

static bool has_only_the_output(const Step *step) {
    FOR_EACH_BINDING (binding, step)
        if (binding->resource && binding->resource->role != ROLE_OUTPUT) return false;
    return true;
}

static bool set_offset(const Step *step, Launch *launch, Error *error) {
    Range *range = &launch->range;
    memcpy(range->offset, launch->starts, sizeof range->offset);
    bool has_offset = range->offset[0] || range->offset[1] || range->offset[2];
    return !has_offset || !step->counts || step->counts->axes <= range->dimensions ||
           fail(error, STATUS_USAGE,
                "it has a %dD range, into which axes of the form A:B cannot be joined; give it %d",
                range->dimensions, range->dimensions);
}

bool renderer_choose_range(Renderer *renderer, const Step *step, Launch *launch, Error *error) {
    const Plan *plan = renderer->plan;
    bool has_own_group = step->pass && step->pass->local.axes[0];
    RangeNeeds needs = {.extent = launch->extent,
                        .traits = step->traits,
                        .limits = kernel_limits(launch->kernel),
                        .local = has_own_group ? step->pass->local : plan->options->local,
                        .local_is_own = has_own_group || !step->pass,
                        .is_entry = !step->pass,
                        .has_own_range = step->counts || (step->over && !step->pass),
                        .is_checked = renderer->setup.is_checked};
    const Extent *tried = renderer->setup.groups ? &renderer->setup.groups[step - plan->steps] : NULL;
    if (tried && tried->axes[0]) {
        needs.local = *tried;
        needs.local_is_own = true;
    }
    if (step->traits.dimensions == 1) {
        needs.extent = (Extent){{extent_count(launch->extent)}};
        needs.keeps_to_own_elements =
            launch->starts[0] == 0 && keeps_to_own_elements(renderer, step, needs.extent.axes[0]);
        needs.is_plain = needs.keeps_to_own_elements && has_only_the_output(step);
    }
    bool ok = range_choose(&needs, device_info(renderer->device), &launch->range, error) &&
              set_offset(step, launch, error);
    return ok || fail_in(error, "%s: kernel %s", renderer->plan->options->source, step->kernel->name);
}

size_t renderer_padded_bytes(const Renderer *renderer, const Resource *resource) {
    const Input *shape = &renderer_store(renderer, resource)->input;
    if (!resource->pointer && resource->role != ROLE_OUTPUT && resource->role != ROLE_FINISHED) return 0;
    if (resource->role == ROLE_OUTPUT && !renderer->plan->has_picture) return 0;
    size_t bytes = exact_bytes(renderer, resource);
    size_t padding = 0;
    FOR_EACH_STEP (step, renderer->plan) {
        const Range *range = &renderer_launch(renderer, step)->range;
        FOR_EACH_BINDING (binding, step)
            if (binding->resource == resource && range->items > 0 && shape->count >= range->items)
                padding = MAX(padding, (range->room_items - range->items) *
                                           (round_up(bytes, range->items) / range->items));
    }
    // A few work-items may share a large buffer, of which each padding one does not get a like share.
    padding = MIN(padding, MAX(bytes, MAX_PADDING_BYTES));
    if (resource->role == ROLE_OUTPUT) bytes = bytes / (size_t)renderer->height * (size_t)renderer->band_rows;
    return resource->element ? round_up(bytes + padding, resource->element->bytes) : bytes + padding;
}
