#include "engine/measure.h"

#include "engine/parts.h"

void engine_keep_whole(Engine *engine, const Step *step) {
    renderer_launch(engine->renderer, step)->pace.is_whole = true;
}

KernelLimits engine_step_limits(const Engine *engine, const Step *step) {
    return kernel_limits(renderer_launch(engine->renderer, step)->kernel);
}

static bool hash_start(Memory *buffer, size_t bytes, Hash *hash, Error *error) {
    void *mapped = bytes > 0 ? memory_map(buffer, error) : NULL;
    if (bytes > 0 && !mapped) return false;
    *hash = hash_bytes(mapped, bytes);
    return !mapped || memory_unmap(buffer, mapped, error);
}

bool engine_hash_resource(Engine *engine, const Resource *resource, Hash *hash, Error *error) {
    if (!resource_is_picture(resource)) {
        BufferView view;
        return engine_view_buffer(engine, resource, false, &view, error) &&
               hash_start(view.buffer, view.bytes, hash, error);
    }
    Canvas canvas;
    if (!engine_canvas(engine, &canvas, error)) return false;
    size_t pixels = (size_t)canvas.width * (size_t)canvas.height;
    return hash_start(canvas.buffer, pixels * pixel_bytes(canvas.pixels), hash, error);
}
