#include "render/ranges.h"

#include "base/pages.h"

// Of the elements alone, and for the output those of the whole picture.
static size_t exact_bytes(const Scene *scene, const Resource *resource) {
    const Store *store = scene_store(scene, resource);
    return resource->role == ROLE_OUTPUT ? store->input.count * pixel_bytes(scene->pixels)
                                         : store_bytes(store, resource);
}

// Whether work-items beyond `items` write only beyond the ends of their memory, where scene_padded_bytes()
// makes room.
static bool keeps_to_own_elements(const Scene *scene, const Step *step, size_t items) {
    if (step->traits.prints || variables_exist(scene->plan->variables)) return false;
    FOR_EACH_BINDING (binding, step) {
        if (!binding->resource || !binding->argument->writable) continue;
        if (binding->own_elements * binding->type->bytes * items != exact_bytes(scene, binding->resource) ||
            scene_store(scene, binding->resource)->input.count < items)
            return false;
    }
    return true;
}

static bool has_only_the_output(const Step *step) {
    FOR_EACH_BINDING (binding, step)
        if (binding->resource && binding->resource->role != ROLE_OUTPUT) return false;
    return true;
}

bool scene_choose_range(Scene *scene, const Step *step, Launch *launch, Error *error) {
    const Input *shape = &((Store *)scene->stores->pdata[step->over ? step->over->index : 0])->input;
    RangeNeeds needs = {shape->extent,           step->traits, kernel_limits(launch->kernel),
                        scene->plan->job->local, !step->pass,  .is_checked = scene->plan->job->check};
    if (step->traits.dimensions == 1) {
        needs.extent = (Extent){{shape->count}};
        needs.keeps_to_own_elements = keeps_to_own_elements(scene, step, shape->count);
        needs.is_plain = needs.keeps_to_own_elements && has_only_the_output(step);
    }
    return range_choose(&needs, device_info(scene->device), &launch->range, error) ||
           fail_in(error, "%s: kernel %s", scene->plan->job->source, step->kernel->name);
}

size_t scene_padded_bytes(const Scene *scene, const Resource *resource) {
    const Input *shape = &scene_store(scene, resource)->input;
    if (!resource->pointer && resource->role != ROLE_OUTPUT) return 0;
    size_t bytes = exact_bytes(scene, resource);
    size_t padding = 0;
    FOR_EACH_STEP (step, scene->plan) {
        const Range *range = &scene->launches[step - scene->plan->steps].range;
        FOR_EACH_BINDING (binding, step)
            if (binding->resource == resource && range->items > 0 && shape->count >= range->items)
                padding = MAX(padding, (range->room_items - range->items) *
                                           (round_up(bytes, range->items) / range->items));
    }
    if (resource->role == ROLE_OUTPUT) bytes = bytes / (size_t)scene->height * (size_t)scene->band_rows;
    return resource->element ? round_up(bytes + padding, resource->element->bytes) : bytes + padding;
}
