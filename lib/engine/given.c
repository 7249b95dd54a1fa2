#include "engine/given.h"

#include "base/pages.h"
#include "engine/input_shape.h"
#include "engine/own_kernel.h"

#include <string.h>

#define LEVELS 256

static bool find_pixels(const Plan *plan, const Resource *resource, PixelLayout *pixels) {
    if (resource->setting->layout || plan->options->layout || (resource->pointer && resource->image))
        return false;
    *pixels = (PixelLayout){SCALAR_U8, 4, .pixel_components = 4};
    if (!resource->pointer) return resource->texels != TEXELS_SIGNED && !resource->setting->linear;

    Error ignored;
    bool is_known = pixel_layout_of(resource->element, 0, true, pixels, &ignored) ||
                    pixel_layout_of(resource->element, 0, false, pixels, &ignored);
    return is_known && (pixels->type == SCALAR_F32 || pixels->type == SCALAR_U8) && pixels->channels >= 3;
}

bool given_can_be_bytes(const Plan *plan, const Resource *resource) {
    return find_pixels(plan, resource, &(PixelLayout){0});
}

// What the host's own conversion makes of each byte: a picture of 256 pixels, each with one byte in all
// channels.
static bool convert_ramp(const Plan *plan, const Resource *resource, Input *ramp, Error *error) {
    g_auto(Image) bytes = {0};
    if (!image_new(&bytes, LEVELS, 1, SCALAR_U8, 4, error)) return false;
    for (size_t i = 0; i < (size_t)LEVELS * 4; i++) bytes.top_row[i] = (uint8_t)(i / 4);
    return input_from_picture(plan, resource, &bytes, ramp, error);
}

bool given_load(const Renderer *renderer, const Resource *resource, Input *input, Error *error) {
    const GivenPicture *given = renderer->setup.given;
    *input = (Input){.is_hashed = renderer->setup.hashes_inputs, .hash = given->hash};
    bool ok = given->sent ? convert_ramp(renderer->plan, resource, input, error)
                          : input_from_picture(renderer->plan, resource, &given->image, input, error);
    if (!ok) return fail_in(error, "%s", resource->path);

    size_t pixel_bytes = g_bytes_get_size(input->data) / input->count;
    input->file_extent = input->extent = (Extent){{(size_t)given->image.width, (size_t)given->image.height}};
    input->count = extent_count(input->extent);
    input->data_bytes = input->count * pixel_bytes;
    if (given->sent) g_clear_pointer(&input->data, g_bytes_unref);
    return true;
}

static Memory *make_levels(const Renderer *renderer, const Resource *resource, PixelLayout pixels,
                           Error *error) {
    size_t bytes = scalars[pixels.type].bytes;
    Input ramp = {0};
    g_autoptr(GBytes) levels = pages_new(bytes * 2 * LEVELS, error);
    bool ok = levels && convert_ramp(renderer->plan, resource, &ramp, error);
    for (size_t i = 0; ok && i < (size_t)2 * LEVELS; i++) {
        size_t component = i < LEVELS ? 0 : (size_t)pixels.channels - 1;
        memcpy((char *)pages_data(levels) + i * bytes,
               (char *)pages_data(ramp.data) + i % LEVELS * pixel_bytes(pixels) + component * bytes, bytes);
    }
    input_clear(&ramp);
    return ok ? buffer_from(renderer->device, levels, bytes * 2 * LEVELS, false, error) : NULL;
}

bool given_unpack(Renderer *renderer, const Resource *resource, Error *error) {
    const GivenPicture *given = renderer->setup.given;
    PixelLayout pixels;
    if (!given->sent || !find_pixels(renderer->plan, resource, &pixels)) return true;

    Store *store = renderer_store(renderer, resource);
    if (!store->levels) store->levels = make_levels(renderer, resource, pixels, error);
    if (!store->levels) return false;
    if (store->now.image && !store->texels)
        store->texels = buffer_new(renderer->device, memory_bytes(store->now.image), error);
    Memory *to = store->now.image ? store->texels : store->now.buffer;

    const char *type = scalars[pixels.type].name;
    g_autofree char *definitions =
        g_strdup_printf("#define TO %s\n#define TO4 %s4\n#define TO_COMPONENTS %d\n#define TO_CHANNELS %d\n",
                        type, type, pixels.pixel_components, pixels.channels);
    PixelLayout from = {SCALAR_U8, given->image.channels, .pixel_components = given->image.channels};
    g_autoptr(Kernel) kernel = to ? own_kernel(renderer->device, "unpack", from, definitions, error) : NULL;
    int count = (int)store->input.count;
    return kernel && kernel_set_memories(kernel, (Memory *[]){given->sent, to, store->levels}, 3, error) &&
           kernel_set_ints(kernel, 3, &count, 1, error) && kernel_run(kernel, store->input.count, error) &&
           (!store->now.image || memory_copy(to, store->now.image, error));
}
