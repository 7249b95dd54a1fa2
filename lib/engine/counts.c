#include "engine/counts.h"

static Extent picture_extent(const Renderer *renderer, bool is_after) {
    if (is_after) return (Extent){{(size_t)renderer->width, (size_t)renderer->height}};
    return (Extent){{(size_t)renderer->render_width, (size_t)renderer->render_height}};
}

static bool work_out(const Renderer *renderer, const Product *product, bool is_after, size_t *result,
                     Error *error) {
    double values[PRODUCT_MAX_FACTORS] = {0};
    for (int i = 0; i < product->length; i++) {
        const char *name = product->factors[i].name;
        const Binding *binding = name ? g_hash_table_lookup(renderer->plan->counts, name) : NULL;
        values[i] =
            binding ? (double)scalar_load(binding->type->scalar, binding->value) : product->factors[i].number;
        if (!binding || binding->builtins->len == 0) continue;

        size_t measured = 0;
        if (!renderer_measure(renderer, &g_array_index(binding->builtins, BuiltinUse, 0), is_after, &measured,
                              error))
            return false;
        values[i] = (double)measured;
    }
    return product_value(product, values, result, error);
}

bool renderer_measure(const Renderer *renderer, const BuiltinUse *use, bool is_after, size_t *result,
                      Error *error) {
    if (use->builtin == BUILTIN_COUNT) return work_out(renderer, use->count, is_after, result, error);
    if (use->builtin != BUILTIN_EXTENT) {
        *result = picture_extent(renderer, is_after).axes[use->builtin == BUILTIN_HEIGHT];
        return true;
    }
    // After the mean, the output's name stands for the finished picture.
    bool is_finished = is_after && use->resource->role == ROLE_OUTPUT;
    const Input *shape =
        &renderer_store(renderer, is_finished ? renderer->plan->finished : use->resource)->input;
    *result = use->axis < 0 ? shape->count : MAX(shape->extent.axes[use->axis], (size_t)(use->axis > 0));
    return true;
}

static bool settle_buffer(const Renderer *renderer, const Resource *resource, Error *error) {
    const BufferSpec *buffer = resource->buffer;
    Input *shape = &renderer_store(renderer, resource)->input;
    double count = 1;
    shape->extent = (Extent){0};
    for (int axis = 0; axis < buffer->axes; axis++) {
        if (!work_out(renderer, &buffer->size[axis], resource->is_only_after, &shape->extent.axes[axis],
                      error))
            return false;
        count *= (double)shape->extent.axes[axis];
    }
    if (count > JOB_MAX_COUNT)
        return fail(error, STATUS_USAGE, "it has %.0f elements, and the limit is %d; make it smaller", count,
                    JOB_MAX_COUNT);
    // A list may be as empty as the input that it follows.
    if (count == 0 && (buffer->axes > 1 || resource->image))
        return fail(error, STATUS_USAGE, "one of its sides is 0; make each 1 or more");
    shape->count = (size_t)count;
    return true;
}

static bool settle_step(const Renderer *renderer, const Step *step, Error *error) {
    Launch *launch = renderer_launch(renderer, step);
    bool is_after = step_runs_after(step);
    launch->extent = picture_extent(renderer, is_after);
    double items = 1;
    if (step->over) {
        bool is_finished = is_after && step->over->role == ROLE_OUTPUT;
        const Input *shape =
            &renderer_store(renderer, is_finished ? renderer->plan->finished : step->over)->input;
        launch->extent = step->traits.dimensions == 1 ? (Extent){{shape->count}} : shape->extent;
        items = (double)shape->count;
    }
    if (step->counts) launch->extent = (Extent){0};
    for (int axis = 0; step->counts && axis < step->counts->axes; axis++) {
        if (!work_out(renderer, &step->counts->counts[axis], is_after, &launch->extent.axes[axis], error))
            return false;
        const Product *start = &step->counts->starts[axis];
        if (start->length > 0 && !work_out(renderer, start, is_after, &launch->starts[axis], error))
            return false;
        launch->extent.axes[axis] -= MIN(launch->starts[axis], launch->extent.axes[axis]);
        items *= (double)launch->extent.axes[axis];
    }
    if (items > JOB_MAX_COUNT)
        return fail(error, STATUS_USAGE,
                    "its range has %.0f work-items, and the limit is %d; make it smaller", items,
                    JOB_MAX_COUNT);

    launch->repeat = items > 0;
    if (items == 0) launch->extent = (Extent){0};
    return items == 0 || !step->pass ||
           work_out(renderer, &step->pass->repeat, is_after, &launch->repeat, error);
}

bool renderer_settle_counts(Renderer *renderer, Error *error) {
    const Plan *plan = renderer->plan;
    FOR_EACH_RESOURCE (resource, plan) {
        if (resource->role == ROLE_INPUT) continue;
        Input *shape = &renderer_store(renderer, resource)->input;
        shape->extent = picture_extent(renderer, resource->is_only_after);
        shape->count = extent_count(shape->extent);
    }
    for (guint i = 0; i < plan->options->buffers->len; i++) {
        const BufferSpec *buffer = plan->options->buffers->pdata[i];
        const Resource *resource = plan_resource(plan, buffer->name);
        if (resource && resource->buffer && buffer->axes > 0 && !settle_buffer(renderer, resource, error))
            return fail_in(error, "%s: buffer %s", buffer->origin, buffer->name);
    }
    FOR_EACH_STEP (step, plan) {
        if (settle_step(renderer, step, error)) continue;
        return step->pass ? fail_in(error, "%s: pass %s", step->pass->origin, step->pass->name)
                          : fail_in(error, "%s", plan->options->over_origin);
    }
    return true;
}

bool renderer_check_shown(const Renderer *renderer, Error *error) {
    const Resource *shown = renderer->plan->shown;
    if (!shown) return true;
    const Store *store = renderer_store(renderer, shown);
    size_t bytes =
        (size_t)renderer->render_width * (size_t)renderer->render_height * pixel_bytes(renderer->pixels);
    size_t width = store->input.extent.axes[1] ? store->input.extent.axes[0] : (size_t)renderer->render_width;
    if (store_bytes(store, shown) == bytes && width == (size_t)renderer->render_width) return true;
    return fail(error, STATUS_USAGE,
                "%s: '%s' is the picture too, and its %zu bytes are not %dx%d pixels of %zu; %s",
                renderer->plan->options->source, shown->name, store_bytes(store, shown),
                renderer->render_width, renderer->render_height, pixel_bytes(renderer->pixels),
                shown->buffer ? "point to float4, give it a count such as 3*width*height, or write it with "
                                "--save in place of a picture"
                              : "give --size the input's own size, and leave out --aa");
}
