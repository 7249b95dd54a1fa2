#include "cl/pinned.h"

#include "cl/api.h"

#define MAX_IDLE 16

struct Pinned {
    Memory buffer;
    cl_mem host;
    void *mapped;
    cl_event read;
};

static bool create(Pinned *pinned, Error *error) {
    Device *device = pinned->buffer.device;
    size_t bytes = pinned->buffer.bytes;
    cl_int status = CL_SUCCESS;
    if (!device->transfers) device->transfers = clCreateCommandQueue(device->context, device->id, 0, &status);
    if (status == CL_SUCCESS)
        pinned->buffer.handle = clCreateBuffer(device->context, 0, bytes, NULL, &status);
    if (status == CL_SUCCESS)
        pinned->host = clCreateBuffer(device->context, CL_MEM_ALLOC_HOST_PTR, bytes, NULL, &status);
    if (status == CL_SUCCESS)
        pinned->mapped = clEnqueueMapBuffer(device->transfers, pinned->host, CL_TRUE,
                                            CL_MAP_WRITE_INVALIDATE_REGION, 0, bytes, 0, NULL, NULL, &status);
    return cl_check(status, error, "pin %zu bytes for transfers", bytes);
}

static Pinned *pinned_take(Device *device, size_t bytes, Error *error) {
    for (guint i = 0; i < device->idle_pinned->len; i++)
        if (((Pinned *)device->idle_pinned->pdata[i])->buffer.bytes >= bytes)
            return g_ptr_array_steal_index(device->idle_pinned, i);
    Pinned *pinned = g_new(Pinned, 1);
    *pinned = (Pinned){.buffer = {.device = device, .bytes = bytes}};
    if (create(pinned, error)) return pinned;
    pinned_free(pinned);
    return NULL;
}

bool pinned_reserve(Pinned **pinned, Device *device, size_t bytes, Error *error) {
    if (*pinned && (*pinned)->buffer.bytes < bytes) g_clear_pointer(pinned, pinned_give_back);
    if (!*pinned) *pinned = pinned_take(device, bytes, error);
    return *pinned != NULL;
}

void pinned_give_back(Pinned *pinned) {
    if (!pinned) return;
    Error ignored;
    if (pinned->read) pinned_wait(pinned, &ignored);
    GPtrArray *idle = pinned->buffer.device->idle_pinned;
    g_ptr_array_add(idle, pinned);
    if (idle->len > MAX_IDLE) g_ptr_array_remove_index(idle, 0);
}

void pinned_free(void *data) {
    Pinned *pinned = data;
    cl_command_queue transfers = pinned->buffer.device->transfers;
    if (pinned->mapped &&
        clEnqueueUnmapMemObject(transfers, pinned->host, pinned->mapped, 0, NULL, NULL) == CL_SUCCESS)
        clFinish(transfers);
    if (pinned->host) clReleaseMemObject(pinned->host);
    if (pinned->buffer.handle) clReleaseMemObject(pinned->buffer.handle);
    g_free(pinned);
}

Memory *pinned_buffer(Pinned *pinned) {
    return &pinned->buffer;
}

bool pinned_start_read(Pinned *pinned, size_t bytes, Error *error) {
    return pinned_start_read_of(pinned, &pinned->buffer, 0, bytes, error);
}

bool pinned_start_read_of(Pinned *pinned, Memory *buffer, size_t offset, size_t bytes, Error *error) {
    Device *device = pinned->buffer.device;
    cl_event ready = NULL;
    cl_int status = clEnqueueMarkerWithWaitList(device->queue, 0, NULL, &ready);
    if (status == CL_SUCCESS) status = clFlush(device->queue);
    if (status == CL_SUCCESS)
        status = clEnqueueReadBuffer(device->transfers, buffer->handle, CL_FALSE, offset, bytes,
                                     pinned->mapped, 1, &ready, &pinned->read);
    if (status == CL_SUCCESS) status = clFlush(device->transfers);
    if (ready) clReleaseEvent(ready);
    return cl_check(status, error, "start to read the result from the device");
}

bool pinned_start_read_in_turn(Pinned *pinned, size_t bytes, Error *error) {
    cl_command_queue queue = pinned->buffer.device->queue;
    cl_int status = clEnqueueReadBuffer(queue, pinned->buffer.handle, CL_FALSE, 0, bytes, pinned->mapped, 0,
                                        NULL, &pinned->read);
    if (status == CL_SUCCESS) status = clFlush(queue);
    return cl_check(status, error, "start to read the result from the device");
}

void *pinned_wait(Pinned *pinned, Error *error) {
    cl_int status = clWaitForEvents(1, &pinned->read);
    clReleaseEvent(g_steal_pointer(&pinned->read));
    return cl_check(status, error, "read the result from the device") ? pinned->mapped : NULL;
}

void *pinned_fetch(Pinned *pinned, Memory *buffer, size_t offset, size_t bytes, Error *error) {
    cl_int status = clEnqueueReadBuffer(pinned->buffer.device->transfers, buffer->handle, CL_TRUE, offset,
                                        bytes, pinned->mapped, 0, NULL, NULL);
    return cl_check(status, error, "read the result from the device") ? pinned->mapped : NULL;
}
