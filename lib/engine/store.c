#include "engine/store.h"

#include "plan/pixel_layout.h"

// An image that is also a pointer takes its format from the pointer's type.
static bool format_of_pointer(const Resource *resource, TexelFormat *format, Error *error) {
    Type number;
    if (type_as_number(resource->element, &number)) {
        *format = (TexelFormat){number.scalar, (int)(number.bytes / scalars[number.scalar].bytes),
                                resource->texels == TEXELS_FLOAT};
        bool is_small = number.scalar == SCALAR_U8 || number.scalar == SCALAR_U16;
        const Scalar wide[] = {
            [TEXELS_FLOAT] = SCALAR_F32, [TEXELS_UNSIGNED] = SCALAR_U32, [TEXELS_SIGNED] = SCALAR_I32};
        bool fits =
            number.scalar == wide[resource->texels] || (is_small && resource->texels != TEXELS_SIGNED);
        if (fits && (format->channels == 1 || format->channels == 4)) return true;
    }
    return fail(error, STATUS_USAGE,
                "it is both an image and %s, which is no texel; make the pointer float4*",
                resource->pointer->type_name);
}

static bool allocate_contents(Contents *contents, const Store *store, Device *device,
                              const Resource *resource, size_t bytes, GBytes *data, Error *error) {
    const Input *input = &store->input;
    if (bytes > 0 || !resource->image) {
        contents->buffer =
            buffer_from(device, data, bytes,
                        resource->written || input_changes(input) || resource->role == ROLE_OUTPUT, error);
        if (!contents->buffer) return false;
    }
    if (!resource->image) return true;
    bool is_3d = resource->image->kind == ARGUMENT_IMAGE_3D;
    contents->image =
        image_memory_new(device, input->format, input->extent, is_3d, contents->buffer ? NULL : data, error);
    if (contents->buffer && data) contents->stale = contents->image;
    return contents->image != NULL;
}

bool store_allocate(Store *store, Device *device, const Resource *resource, size_t bytes, Error *error) {
    if (resource->pointer && resource->image && !format_of_pointer(resource, &store->input.format, error))
        return false;
    g_autoptr(GBytes) data = g_steal_pointer(&store->input.data);
    if (data && resource->pointer &&
        g_bytes_get_size(data) <
            extent_count(store->input.extent) * (resource->image ? texel_bytes(store->input.format) : 0))
        return fail(
            error, STATUS_USAGE,
            "it is both an image and a pointer, and its file fits only one; make the pointer float4*");
    return allocate_contents(&store->now, store, device, resource, bytes, data, error) &&
           (!resource->has_previous ||
            allocate_contents(&store->before, store, device, resource, bytes, NULL, error));
}

size_t store_bytes(const Store *store, const Resource *resource) {
    const Input *shape = &store->input;
    if (!resource->pointer) return shape->count * texel_bytes(shape->format);
    return shape->data_bytes ? shape->data_bytes : shape->count * resource->element->bytes;
}

void store_free(Store *store) {
    if (!store) return;
    Memory *memories[] = {store->now.buffer, store->now.image, store->before.buffer, store->before.image,
                          store->texels,     store->first,     store->levels};
    for (size_t i = 0; i < G_N_ELEMENTS(memories); i++) memory_free(memories[i]);
    input_clear(&store->input);
    g_free(store->key);
    g_free(store);
}

Memory *contents_use(Contents *contents, bool as_image, bool will_write, Error *error) {
    Memory *wanted = as_image ? contents->image : contents->buffer;
    Memory *other = as_image ? contents->buffer : contents->image;
    if (contents->stale == wanted) {
        if (!memory_copy(other, wanted, error)) return NULL;
        contents->stale = NULL;
    }
    if (will_write) contents->stale = other;
    return wanted;
}

Memory *store_as_buffer(Store *store, Device *device, Error *error) {
    if (store->now.buffer) return contents_use(&store->now, false, false, error);
    if (!store->texels) store->texels = buffer_new(device, memory_bytes(store->now.image), error);
    return store->texels && memory_copy(store->now.image, store->texels, error) ? store->texels : NULL;
}

bool contents_zero(Contents *contents, Error *error) {
    contents->stale = contents->buffer ? contents->image : NULL;
    return memory_zero(contents->buffer ? contents->buffer : contents->image, error);
}

bool store_reset(Store *store, Error *error) {
    if (!store->first) return contents_zero(&store->now, error);
    store->now.stale = store->now.buffer ? store->now.image : NULL;
    return memory_copy(store->first, store->now.buffer ? store->now.buffer : store->now.image, error);
}

bool store_zero(Store *store, Error *error) {
    store->is_filled = store->first != NULL;
    bool has_previous = store->before.buffer || store->before.image;
    return contents_zero(&store->now, error) && (!has_previous || contents_zero(&store->before, error));
}

bool store_show_frame(Store *store, const Plan *plan, const Resource *resource, int frame, Error *error) {
    if (!input_changes(&store->input) || store->video_frame == frame) return true;
    store->video_frame = frame;
    Memory *memory = contents_use(&store->now, !store->now.buffer, true, error);
    return memory && input_seek(plan, resource, frame, &store->input, error) &&
           memory_write(memory, span_of(store->input.data), error);
}

bool check_guard(Memory *buffer, const char *source, const char *name, Error *error) {
    bool intact = true;
    if (buffer && !memory_guard_is_intact(buffer, &intact, error)) return false;
    return intact || fail(error, STATUS_DEVICE,
                          "%s: a kernel wrote past the end of '%s'; run it with --check to find the line or, "
                          "if it writes four values a pixel, add --layout rgba",
                          source, name);
}
