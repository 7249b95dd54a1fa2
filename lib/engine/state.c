#include "engine/state.h"

#include "base/pages.h"

// Without padding, which depends on the device. The program's own variables cannot be read, so with them all
// is simulated again.
static size_t state_bytes(const Renderer *renderer, const Resource *resource) {
    if (variables_exist(renderer->plan->variables)) return 0;
    if (!renderer->plan->samples_carry_state || !resource->written || resource->role == ROLE_OUTPUT ||
        resource->is_only_after)
        return 0;
    return store_bytes(renderer_store(renderer, resource), resource);
}

static size_t all_state_bytes(const Renderer *renderer) {
    size_t bytes = 0;
    FOR_EACH_RESOURCE (resource, renderer->plan) bytes += state_bytes(renderer, resource);
    return bytes;
}

static bool transfer_state(Renderer *renderer, uint8_t *block, bool to_device, Error *error) {
    FOR_EACH_RESOURCE (resource, renderer->plan) {
        size_t bytes = state_bytes(renderer, resource);
        if (bytes == 0) continue;
        Memory *memory =
            contents_use(&renderer_store(renderer, resource)->now, !resource->pointer, to_device, error);
        if (!memory || !(to_device ? memory_write(memory, (Span){block, bytes}, error)
                                   : memory_read(memory, block, bytes, error)))
            return false;
        block += bytes;
    }
    return true;
}

GBytes *renderer_save_state(Renderer *renderer, Error *error) {
    g_autoptr(GBytes) state = pages_new(all_state_bytes(renderer), error);
    return state && transfer_state(renderer, pages_data(state), false, error) ? g_steal_pointer(&state)
                                                                              : NULL;
}

bool renderer_restore_state(Renderer *renderer, Span state, Moment next, Error *error) {
    if (state.bytes == 0 || state.bytes != all_state_bytes(renderer))
        return true; // renderer_seek() can simulate it again
    renderer->next = next;
    FOR_EACH_RESOURCE (resource, renderer->plan)
        if (!store_show_frame(renderer_store(renderer, resource), renderer->plan, resource, next.frame,
                              error))
            return false;
    return transfer_state(renderer, (uint8_t *)state.data, true, error);
}
