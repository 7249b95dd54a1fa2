#include "cl/memory.h"

#include "base/pages.h"
#include "cl/api.h"

#include <string.h>

// More than a row of a 4K picture in float4, so that a write one row too far lands in it.
#define GUARD_BYTES ((size_t)64 << 10)
#define GUARD_FILL 0xa5
#define WIDEST_TYPE_BYTES 128 // long16

static const size_t origin[3] = {0};

static Memory *memory_new(Device *device, size_t bytes, Error *error) {
    if (bytes + GUARD_BYTES > device->info.max_buffer_bytes) {
        g_autofree char *needed = g_format_size(bytes);
        g_autofree char *allowed = g_format_size(device->info.max_buffer_bytes);
        error_set(error, STATUS_USAGE, "it needs %s in one piece, and %s allows %s; make it smaller", needed,
                  device->info.name, allowed);
        return NULL;
    }
    Memory *memory = g_new(Memory, 1);
    *memory = (Memory){.device = device, .bytes = bytes};
    return memory;
}

static bool uses_host_pages(const Device *device) {
    return !device->traits.copies_pixels && !device->traits.is_simulator;
}

// Oclgrind 21.10 takes all of a buffer to be unset but for the host's last store, and a fill is many stores.
// `data` may be NULL for zeros.
static bool store_whole(Memory *memory, const void *data, size_t offset, size_t bytes, Error *error) {
    g_autofree uint8_t *whole = g_malloc(memory->bytes);
    if (!memory_read(memory, whole, memory->bytes, error)) return false;
    if (data)
        memcpy(whole + offset, data, bytes);
    else
        memset(whole + offset, 0, bytes);
    return cl_check(clEnqueueWriteBuffer(memory->device->queue, memory->handle, CL_TRUE, 0, memory->bytes,
                                         whole, 0, NULL, NULL),
                    error, "fill a buffer");
}

static bool fill(Memory *memory, uint8_t value, size_t offset, size_t bytes, Error *error) {
    if (memory->device->traits.is_simulator && bytes > 0 && value == 0)
        return store_whole(memory, NULL, offset, bytes, error);
    uint8_t pattern[16];
    memset(pattern, value, sizeof pattern);
    size_t pattern_bytes = sizeof pattern;
    while ((offset | bytes) % pattern_bytes != 0) pattern_bytes /= 2;
    return bytes == 0 || cl_check(clEnqueueFillBuffer(memory->device->queue, memory->handle, pattern,
                                                      pattern_bytes, offset, bytes, 0, NULL, NULL),
                                  error, "clear a buffer");
}

static bool create_buffer(Memory *memory, Error *error) {
    size_t bytes = memory->bytes + (memory->guarded ? GUARD_BYTES : 0);
    cl_int status = CL_SUCCESS;
    memory->handle = clCreateBuffer(memory->device->context, memory->pages ? CL_MEM_USE_HOST_PTR : 0,
                                    MAX(bytes, 1), memory->pages ? pages_data(memory->pages) : NULL, &status);
    return cl_check(status, error, "make a buffer of %zu bytes", bytes);
}

static bool create_in_new_pages(Memory *memory, Span content, Error *error) {
    memory->pages = pages_new(memory->bytes + GUARD_BYTES, error);
    if (!memory->pages) return false;
    if (content.bytes) memcpy(pages_data(memory->pages), content.data, content.bytes);
    memset((char *)pages_data(memory->pages) + memory->bytes, GUARD_FILL, GUARD_BYTES);
    return create_buffer(memory, error);
}

static bool create_on_device(Memory *memory, Span content, Error *error) {
    return create_buffer(memory, error) &&
           fill(memory, 0, content.bytes, memory->bytes - content.bytes, error) &&
           fill(memory, GUARD_FILL, memory->bytes, memory->guarded ? GUARD_BYTES : 0, error) &&
           (!content.bytes || memory_write(memory, content, error));
}

Memory *buffer_from(Device *device, GBytes *content, size_t bytes, bool writable, Error *error) {
    g_autoptr(Memory) memory = memory_new(device, bytes, error);
    if (!memory) return NULL;
    Span given = content ? span_of(content) : (Span){0};
    // Oclgrind finds overruns itself, and a guard zone would hide them from it.
    memory->guarded = writable && !device->traits.is_simulator;
    if (uses_host_pages(device) && !writable && bytes > 0 && given.bytes == bytes &&
        (uintptr_t)given.data % WIDEST_TYPE_BYTES == 0) {
        memory->pages = g_bytes_ref(content);
        return create_buffer(memory, error) ? g_steal_pointer(&memory) : NULL;
    }
    bool ok = uses_host_pages(device) ? create_in_new_pages(memory, given, error)
                                      : create_on_device(memory, given, error);
    return ok ? g_steal_pointer(&memory) : NULL;
}

Memory *buffer_new(Device *device, size_t bytes, Error *error) {
    return buffer_from(device, NULL, bytes, true, error);
}

static cl_channel_type channel_type(TexelFormat format) {
    switch (format.type) {
    case SCALAR_U8: return format.scaled ? CL_UNORM_INT8 : CL_UNSIGNED_INT8;
    case SCALAR_U16: return format.scaled ? CL_UNORM_INT16 : CL_UNSIGNED_INT16;
    case SCALAR_U32: return CL_UNSIGNED_INT32;
    case SCALAR_I32: return CL_SIGNED_INT32;
    default: return CL_FLOAT;
    }
}

static bool check_image_size(const DeviceInfo *device, const size_t region[3], bool is_3d, Error *error) {
    if (!device->has_images)
        return fail(error, STATUS_DEVICE, "%s has no images; use a pointer, or choose another device with -d",
                    device->name);
    for (int axis = 0; axis < (is_3d ? 3 : 2); axis++) {
        size_t most = is_3d ? device->max_image_3d[axis] : device->max_image_2d[axis];
        if (region[axis] > most)
            return fail(error, STATUS_USAGE,
                        "an image's side of %zu is more than the %zu that %s allows; use a pointer",
                        region[axis], most, device->name);
    }
    return true;
}

Memory *image_memory_new(Device *device, TexelFormat format, Extent extent, bool is_3d, GBytes *content,
                         Error *error) {
    g_autoptr(Memory) memory = memory_new(device, extent_count(extent) * texel_bytes(format), error);
    if (!memory) return NULL;
    for (int axis = 0; axis < 3; axis++) memory->region[axis] = MAX(extent.axes[axis], 1);
    memory->format = format;
    if (!check_image_size(&device->info, memory->region, is_3d, error)) return NULL;
    if (content && uses_host_pages(device) && (uintptr_t)pages_data(content) % WIDEST_TYPE_BYTES == 0)
        memory->pages = g_bytes_ref(content);
    cl_image_desc shape = {.image_type = is_3d ? CL_MEM_OBJECT_IMAGE3D : CL_MEM_OBJECT_IMAGE2D,
                           .image_width = memory->region[0],
                           .image_height = memory->region[1],
                           .image_depth = memory->region[2]};
    cl_image_format texels = {format.channels == 1 ? CL_R : CL_RGBA, channel_type(format)};
    cl_int status = CL_SUCCESS;
    memory->handle = clCreateImage(device->context, memory->pages ? CL_MEM_USE_HOST_PTR : 0, &texels, &shape,
                                   memory->pages ? pages_data(content) : NULL, &status);
    bool ok = cl_check(status, error, "make an image of %d %s a texel", format.channels,
                       scalars[format.type].name) &&
              (memory->pages ||
               (content ? memory_write(memory, span_of(content), error) : memory_zero(memory, error)));
    return ok ? g_steal_pointer(&memory) : NULL;
}

void memory_free(Memory *memory) {
    if (!memory) return;
    if (memory->pages) clFinish(memory->device->queue); // a kernel may still be using them
    if (memory->handle) clReleaseMemObject(memory->handle);
    g_bytes_unref(memory->pages);
    g_free(memory);
}

size_t memory_bytes(const Memory *memory) {
    return memory->bytes;
}

static bool is_image(const Memory *memory) {
    return memory->region[0] > 0;
}

bool memory_zero_start(Memory *buffer, size_t bytes, Error *error) {
    return fill(buffer, 0, 0, bytes, error);
}

bool memory_zero(Memory *memory, Error *error) {
    if (!is_image(memory)) return fill(memory, 0, 0, memory->bytes, error);
    const cl_uint4 black = {{0}};
    return cl_check(clEnqueueFillImage(memory->device->queue, memory->handle, &black, origin, memory->region,
                                       0, NULL, NULL),
                    error, "clear an image");
}

bool memory_write(Memory *memory, Span content, Error *error) {
    if (memory->device->traits.is_simulator && !is_image(memory))
        return store_whole(memory, content.data, 0, content.bytes, error);
    cl_command_queue queue = memory->device->queue;
    cl_int status = is_image(memory) ? clEnqueueWriteImage(queue, memory->handle, CL_TRUE, origin,
                                                           memory->region, 0, 0, content.data, 0, NULL, NULL)
                                     : clEnqueueWriteBuffer(queue, memory->handle, CL_TRUE, 0, content.bytes,
                                                            content.data, 0, NULL, NULL);
    return cl_check(status, error, "send %zu bytes to the device", content.bytes);
}

bool memory_read(Memory *memory, void *to, size_t bytes, Error *error) {
    cl_command_queue queue = memory->device->queue;
    cl_int status = is_image(memory)
                        ? clEnqueueReadImage(queue, memory->handle, CL_TRUE, origin, memory->region, 0, 0, to,
                                             0, NULL, NULL)
                        : clEnqueueReadBuffer(queue, memory->handle, CL_TRUE, 0, bytes, to, 0, NULL, NULL);
    return cl_check(status, error, "read the result from the device");
}

bool memory_write_at(Memory *buffer, size_t offset, Span content, Error *error) {
    return cl_check(clEnqueueWriteBuffer(buffer->device->queue, buffer->handle, CL_TRUE, offset,
                                         content.bytes, content.data, 0, NULL, NULL),
                    error, "send %zu bytes to the device", content.bytes);
}

bool memory_read_at(Memory *buffer, size_t offset, void *to, size_t bytes, Error *error) {
    return cl_check(
        clEnqueueReadBuffer(buffer->device->queue, buffer->handle, CL_TRUE, offset, bytes, to, 0, NULL, NULL),
        error, "read the result from the device");
}

bool memory_copy_part(Memory *from, size_t offset, Memory *to, size_t bytes, Error *error) {
    return bytes == 0 || cl_check(clEnqueueCopyBuffer(from->device->queue, from->handle, to->handle, offset,
                                                      0, bytes, 0, NULL, NULL),
                                  error, "copy a buffer");
}

bool memory_copy(Memory *from, Memory *to, Error *error) {
    cl_command_queue queue = from->device->queue;
    if (!is_image(from) && !is_image(to))
        return memory_copy_part(from, 0, to, MIN(from->bytes, to->bytes), error);
    cl_int status = is_image(from) ? clEnqueueCopyImageToBuffer(queue, from->handle, to->handle, origin,
                                                                from->region, 0, 0, NULL, NULL)
                                   : clEnqueueCopyBufferToImage(queue, from->handle, to->handle, 0, origin,
                                                                to->region, 0, NULL, NULL);
    return cl_check(status, error, "copy between an image and a buffer") &&
           (!to->device->traits.is_simulator || is_image(to) || store_whole(to, NULL, 0, 0, error));
}

void *memory_map(Memory *memory, Error *error) {
    cl_int status = CL_SUCCESS;
    void *mapped = clEnqueueMapBuffer(memory->device->queue, memory->handle, CL_TRUE, CL_MAP_READ, 0,
                                      memory->bytes, 0, NULL, NULL, &status);
    return cl_check(status, error, "map the result") ? mapped : NULL;
}

bool memory_unmap(Memory *memory, void *mapped, Error *error) {
    return cl_check(clEnqueueUnmapMemObject(memory->device->queue, memory->handle, mapped, 0, NULL, NULL),
                    error, "unmap the result");
}

bool memory_guard_is_intact(Memory *memory, bool *intact, Error *error) {
    *intact = true;
    if (!memory->guarded) return true;
    uint8_t guard[GUARD_BYTES];
    if (!cl_check(clEnqueueReadBuffer(memory->device->queue, memory->handle, CL_TRUE, memory->bytes,
                                      GUARD_BYTES, guard, 0, NULL, NULL),
                  error, "finish the kernel on %s", memory->device->info.name))
        return false;
    *intact = guard[0] == GUARD_FILL && memcmp(guard, guard + 1, GUARD_BYTES - 1) == 0;
    return true;
}
