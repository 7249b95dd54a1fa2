#include "cl/upload.h"

#include "base/pages.h"
#include "cl/api.h"

#include <string.h>

// NVIDIA's driver holds a lock while it copies from ordinary memory, which stalls all other threads. So bytes
// go through pinned memory, in pieces, since pinning a whole picture for each thread would take longer than
// it saves.
#define PIECE_BYTES ((size_t)4 << 20)

struct Upload {
    Memory buffer;
    cl_command_queue queue;
    cl_mem pinned;
    void *piece; // that memory, mapped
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
    if (upload->piece &&
        clEnqueueUnmapMemObject(upload->queue, upload->pinned, upload->piece, 0, NULL, NULL) == CL_SUCCESS)
        clFinish(upload->queue);
    if (upload->pinned) clReleaseMemObject(upload->pinned);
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

static bool pin_piece(Upload *upload, Error *error) {
    Device *device = upload->buffer.device;
    cl_int status = CL_SUCCESS;
    if (!upload->queue) upload->queue = clCreateCommandQueue(device->context, device->id, 0, &status);
    if (status == CL_SUCCESS && !upload->pinned)
        upload->pinned = clCreateBuffer(device->context, CL_MEM_ALLOC_HOST_PTR, PIECE_BYTES, NULL, &status);
    if (status == CL_SUCCESS)
        upload->piece =
            clEnqueueMapBuffer(upload->queue, upload->pinned, CL_TRUE, CL_MAP_WRITE_INVALIDATE_REGION, 0,
                               PIECE_BYTES, 0, NULL, NULL, &status);
    return cl_check(status, error, "pin %zu bytes for transfers", PIECE_BYTES) && upload->piece;
}

Memory *upload_send(Upload *upload, GBytes *content, size_t bytes, Error *error) {
    Memory *buffer = &upload->buffer;
    Device *device = buffer->device;
    if (!device->traits.copies_pixels) return make_buffer(buffer, content, bytes, error) ? buffer : NULL;
    if (buffer->bytes < bytes && !make_buffer(buffer, NULL, bytes, error)) return NULL;

    if (!upload->piece && !pin_piece(upload, error)) return NULL;

    cl_int status = CL_SUCCESS;
    for (size_t done = 0; done < bytes && status == CL_SUCCESS; done += PIECE_BYTES) {
        size_t count = MIN(bytes - done, PIECE_BYTES);
        memcpy(upload->piece, (char *)pages_data(content) + done, count);
        status = clEnqueueWriteBuffer(upload->queue, buffer->handle, CL_TRUE, done, count, upload->piece, 0,
                                      NULL, NULL);
    }
    // A blocking write promises only that the host's bytes are free again.
    if (status == CL_SUCCESS) status = clFinish(upload->queue);
    return cl_check(status, error, "send %zu bytes to the device", bytes) ? buffer : NULL;
}
