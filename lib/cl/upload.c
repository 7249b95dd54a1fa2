#include "cl/upload.h"

#include "base/pages.h"
#include "cl/api.h"

struct Upload {
    Memory buffer;
    cl_command_queue queue;
};

Upload *upload_new(Device *device) {
    Upload *upload = g_new(Upload, 1);
    *upload = (Upload){.buffer = {.device = device}};
    return upload;
}

static void drop_buffer(Memory *buffer) {
    if (buffer->handle) clReleaseMemObject(buffer->handle);
    g_bytes_unref(buffer->pages);
    *buffer = (Memory){.device = buffer->device};
}

void upload_free(Upload *upload) {
    if (!upload) return;
    if (upload->buffer.pages) clFinish(upload->buffer.device->queue); // a kernel may still be using them
    drop_buffer(&upload->buffer);
    if (upload->queue) clReleaseCommandQueue(upload->queue);
    g_free(upload);
}

static bool make_buffer(Memory *buffer, GBytes *pages, size_t bytes, Error *error) {
    drop_buffer(buffer);
    cl_int status = CL_SUCCESS;
    buffer->pages = pages ? g_bytes_ref(pages) : NULL;
    buffer->handle =
        clCreateBuffer(buffer->device->context, CL_MEM_READ_ONLY | (pages ? CL_MEM_USE_HOST_PTR : 0), bytes,
                       pages ? pages_data(pages) : NULL, &status);
    if (status == CL_SUCCESS) buffer->bytes = bytes;
    return cl_check(status, error, "make a buffer of %zu bytes", bytes);
}

Memory *upload_send(Upload *upload, GBytes *content, size_t bytes, Error *error) {
    Memory *buffer = &upload->buffer;
    Device *device = buffer->device;
    if (!device->traits.copies_pixels) return make_buffer(buffer, content, bytes, error) ? buffer : NULL;
    if (buffer->bytes < bytes && !make_buffer(buffer, NULL, bytes, error)) return NULL;

    cl_int status = CL_SUCCESS;
    if (!upload->queue) upload->queue = clCreateCommandQueue(device->context, device->id, 0, &status);
    if (status == CL_SUCCESS)
        status = clEnqueueWriteBuffer(upload->queue, buffer->handle, CL_TRUE, 0, bytes, pages_data(content),
                                      0, NULL, NULL);
    // A blocking write promises only that the host's bytes are free again.
    if (status == CL_SUCCESS) status = clFinish(upload->queue);
    return cl_check(status, error, "send %zu bytes to the device", bytes) ? buffer : NULL;
}
