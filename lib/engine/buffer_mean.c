#include "engine/buffer_mean.h"

#include "engine/own_kernel.h"

static bool prepare_mean(FollowedBuffer *followed, Scalar scalar, size_t bytes, Error *error) {
    Device *device = followed->renderer->device;
    const ScalarInfo *sum = &scalars[mean_scalar(scalar)];
    followed->numbers = bytes / scalars[scalar].bytes;
    g_autofree char *definitions = g_strdup_printf("#define SUM %s\n", sum->name);
    followed->kernel =
        own_kernel(device, "follow", (PixelLayout){.type = scalar, .channels = 1, .pixel_components = 1},
                   definitions, error);
    if (followed->kernel) followed->sums = buffer_new(device, 2 * followed->numbers * sum->bytes, error);
    if (followed->sums) followed->result = buffer_new(device, followed->numbers * sum->bytes, error);
    return followed->result != NULL;
}

FollowedBuffer *followed_buffer_new(Renderer *renderer, const Resource *resource, Scalar scalar, size_t bytes,
                                    bool mean, Error *error) {
    FollowedBuffer *followed = g_new(FollowedBuffer, 1);
    *followed = (FollowedBuffer){.renderer = renderer, .resource = resource};
    if (!mean) followed->result = buffer_new(renderer->device, bytes, error);
    if (mean ? prepare_mean(followed, scalar, bytes, error) : followed->result != NULL) return followed;
    followed_buffer_free(followed);
    return NULL;
}

bool followed_buffer_add(FollowedBuffer *followed, int samples, Error *error) {
    Store *store = renderer_store(followed->renderer, followed->resource);
    Memory *sample = store_as_buffer(store, followed->renderer->device, error);
    if (!sample) return false;
    Kernel *kernel = followed->kernel;
    if (!kernel) return memory_copy(sample, followed->result, error);

    uint64_t numbers = followed->numbers;
    return numbers == 0 ||
           (kernel_set_memories(kernel, (Memory *[]){sample, followed->sums, followed->result}, 3, error) &&
            kernel_set_value(kernel, 3, (Span){&numbers, sizeof numbers}, error) &&
            kernel_set_ints(kernel, 4, &samples, 1, error) && kernel_run(kernel, numbers, error));
}

void followed_buffer_free(void *data) {
    FollowedBuffer *followed = data;
    kernel_free(followed->kernel);
    memory_free(followed->sums);
    memory_free(followed->result);
    g_free(followed);
}
