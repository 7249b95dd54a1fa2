#include "engine/counts.h"

size_t renderer_measure(const Renderer *renderer, const BuiltinUse *use) {
    if (use->builtin != BUILTIN_EXTENT)
        return (size_t)(use->builtin == BUILTIN_WIDTH ? renderer->render_width : renderer->render_height);
    const Input *shape = &renderer_store(renderer, use->resource)->input;
    if (use->axis < 0) return shape->count;
    return use->axis == 0 ? shape->extent.axes[0] : MAX(shape->extent.axes[use->axis], 1);
}

static bool work_out(const Renderer *renderer, const Product *product, size_t *result, Error *error) {
    double values[PRODUCT_MAX_FACTORS] = {0};
    for (int i = 0; i < product->length; i++) {
        const char *name = product->factors[i].name;
        const Binding *binding = name ? g_hash_table_lookup(renderer->plan->counts, name) : NULL;
        if (!binding)
            values[i] = product->factors[i].number;
        else if (binding->builtins->len > 0)
            values[i] = (double)renderer_measure(renderer, &g_array_index(binding->builtins, BuiltinUse, 0));
        else
            values[i] = (double)scalar_load(binding->type->scalar, binding->value);
    }
    return product_value(product, values, result, error);
}

static bool settle_buffer(const Renderer *renderer, const Resource *resource, Error *error) {
    const BufferSpec *buffer = resource->buffer;
    Input *shape = &renderer_store(renderer, resource)->input;
    double count = 1;
    shape->extent = (Extent){0};
    for (int axis = 0; axis < buffer->axes; axis++) {
        if (!work_out(renderer, &buffer->size[axis], &shape->extent.axes[axis], error)) return false;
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

bool renderer_settle_counts(Renderer *renderer, Error *error) {
    const Plan *plan = renderer->plan;
    FOR_EACH_RESOURCE (resource, plan) {
        if (resource->role == ROLE_INPUT) continue;
        Input *shape = &renderer_store(renderer, resource)->input;
        shape->extent = (Extent){{(size_t)renderer->render_width, (size_t)renderer->render_height}};
        shape->count = extent_count(shape->extent);
    }
    for (guint i = 0; i < plan->options->buffers->len; i++) {
        const BufferSpec *buffer = plan->options->buffers->pdata[i];
        const Resource *resource = plan_resource(plan, buffer->name);
        if (resource && resource->buffer && buffer->axes > 0 && !settle_buffer(renderer, resource, error))
            return fail_in(error, "%s: buffer %s", buffer->origin, buffer->name);
    }
    FOR_EACH_STEP (step, plan) {
        if (!step->pass || (step->over && renderer_store(renderer, step->over)->input.count == 0)) continue;
        if (!work_out(renderer, &step->pass->repeat, &renderer_launch(renderer, step)->repeat, error))
            return fail_in(error, "%s: pass %s", step->pass->origin, step->pass->name);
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
                shown->buffer ? "point to float4, or give it a count such as 3*width*height"
                              : "give --size the input's own size, and leave out --aa");
}
