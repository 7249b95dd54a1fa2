// The buffers that guide --denoise.
#include "engine/engine.h"
#include "engine/parts.h"

Guide engine_guide_of(const Resource *resource) {
    if (resource->role != ROLE_BUFFER || resource->is_only_after) return GUIDE_COUNT;
    if (g_str_equal(resource->name, "albedo")) return GUIDE_ALBEDO;
    return g_str_equal(resource->name, "normal") ? GUIDE_NORMAL : GUIDE_COUNT;
}

// A list will do, if it is as long as the picture.
static bool find_pixels(const Engine *engine, const Resource *resource, PixelLayout *pixels) {
    const Renderer *renderer = engine->renderer;
    const Extent extent = engine_input(engine, resource)->extent;
    const size_t count = (size_t)renderer->render_width * (size_t)renderer->render_height;
    BufferView view;
    Type number;
    if (!engine_buffer_form(engine, resource, false, &view, &(Error){0}) ||
        !type_as_number(view_element(&view), &number) || number.scalar != SCALAR_F32)
        return false;
    const size_t floats = view.bytes / sizeof(float) / count;
    *pixels = (PixelLayout){SCALAR_F32, floats == 1 ? 1 : 3, .pixel_components = (int)floats};
    return floats * sizeof(float) * count == view.bytes && (floats == 1 || floats == 3 || floats == 4) &&
           (!extent.axes[1] || extent.axes[0] == (size_t)renderer->render_width);
}

bool engine_can_guide(const Engine *engine, const Resource *resource) {
    return find_pixels(engine, resource, &(PixelLayout){0});
}

bool engine_add_guides(Engine *engine, Error *error) {
    if (!engine->denoiser || engine->guide_samples == GUIDE_SAMPLES) return true;
    const bool is_first = engine->guide_samples++ == 0;
    FOR_EACH_RESOURCE (resource, engine->plan) {
        Canvas sample = {.flipped = engine->plan->options->flip};
        if (engine_guide_of(resource) == GUIDE_COUNT || !find_pixels(engine, resource, &sample.pixels))
            continue;
        sample.buffer =
            store_as_buffer(renderer_store(engine->renderer, resource), engine->build.device, error);
        if (!sample.buffer ||
            !denoiser_add_guide(engine->denoiser, engine_guide_of(resource), &sample, is_first, error))
            return false;
    }
    return true;
}

bool engine_has_guides(const Engine *engine) {
    FOR_EACH_RESOURCE (resource, engine->plan)
        if (engine->denoiser && engine_guide_of(resource) != GUIDE_COUNT) return true;
    return false;
}
