#include "cl/kernel.h"

#include "base/pages.h"
#include "cl/api.h"
#include "cl/tiling.h"

#define MAX_OPEN_EVENTS 4096

struct Kernel {
    Device *device;
    cl_kernel handle;
    char *name;
    KernelLimits limits;
    GArray *samplers; // of cl_sampler
    GArray *events;   // of cl_event, not yet counted
    double device_seconds;
    Tiling *tiling; // NULL unless it has lanes
};

Kernel *kernel_new(Device *device, const Program *program, const char *symbol, Error *error) {
    g_autoptr(Kernel) kernel = g_new(Kernel, 1);
    cl_int status = CL_SUCCESS;
    *kernel = (Kernel){device, clCreateKernel(program->handle, symbol, &status), g_strdup(symbol),
                       .samplers = g_array_new(false, false, sizeof(cl_sampler)),
                       .events = g_array_new(false, false, sizeof(cl_event))};
    KernelLimits *limits = &kernel->limits;
    if (status == CL_SUCCESS)
        status = clGetKernelWorkGroupInfo(kernel->handle, device->id, CL_KERNEL_WORK_GROUP_SIZE,
                                          sizeof limits->max_group, &limits->max_group, NULL);
    if (status == CL_SUCCESS)
        status = clGetKernelWorkGroupInfo(kernel->handle, device->id, CL_KERNEL_COMPILE_WORK_GROUP_SIZE,
                                          sizeof limits->required, limits->required, NULL);
    if (status == CL_SUCCESS)
        status = clGetKernelWorkGroupInfo(kernel->handle, device->id, CL_KERNEL_LOCAL_MEM_SIZE,
                                          sizeof limits->local_bytes, &limits->local_bytes, NULL);
    return cl_check(status, error, "prepare kernel %s", symbol) ? g_steal_pointer(&kernel) : NULL;
}

Kernel *kernel_new_with_lanes(Device *device, const Program *program, const Signature *signature,
                              Error *error) {
    g_autofree char *symbol = g_strconcat(LANES_KERNEL_PREFIX, signature->name, NULL);
    Kernel *kernel = kernel_new(device, program, symbol, error);
    if (!kernel) return NULL;
    g_free(kernel->name);
    kernel->name = g_strdup(signature->name);
    kernel->tiling = tiling_new(signature->argument_count);
    return kernel;
}

void kernel_shift_argument(Kernel *kernel, int index, uint64_t bytes) {
    kernel->tiling->launch.shifted_argument = index;
    kernel->tiling->launch.shift_bytes = (int64_t)bytes;
}

void kernel_free(Kernel *kernel) {
    if (!kernel) return;
    for (guint i = 0; i < kernel->events->len; i++)
        clReleaseEvent(g_array_index(kernel->events, cl_event, i));
    if (kernel->handle) clReleaseKernel(kernel->handle);
    for (guint i = 0; i < kernel->samplers->len; i++)
        clReleaseSampler(g_array_index(kernel->samplers, cl_sampler, i));
    tiling_free(kernel->tiling);
    g_array_unref(kernel->events);
    g_array_unref(kernel->samplers);
    g_free(kernel->name);
    g_free(kernel);
}

KernelLimits kernel_limits(const Kernel *kernel) {
    return kernel->limits;
}

bool kernel_set_value(Kernel *kernel, int index, Span value, Error *error) {
    return cl_check(clSetKernelArg(kernel->handle, (cl_uint)index, value.bytes, value.data), error,
                    "set argument %d of kernel %s", index + 1, kernel->name);
}

bool kernel_set_memory(Kernel *kernel, int index, const Memory *memory, Error *error) {
    return kernel_set_value(kernel, index, (Span){&memory->handle, sizeof(cl_mem)}, error);
}

void kernel_reads_image(Kernel *kernel, int index, const Memory *image) {
    if (kernel->tiling) kernel->tiling->images[index] = image;
}

bool kernel_set_sampler(Kernel *kernel, int index, SamplerSpec sampler, Error *error) {
    const cl_addressing_mode modes[] = {CL_ADDRESS_CLAMP_TO_EDGE, CL_ADDRESS_CLAMP, CL_ADDRESS_REPEAT,
                                        CL_ADDRESS_MIRRORED_REPEAT};
    cl_int status = CL_SUCCESS;
    cl_sampler handle =
        clCreateSampler(kernel->device->context, sampler.normalized, modes[sampler.addressing],
                        sampler.linear ? CL_FILTER_LINEAR : CL_FILTER_NEAREST, &status);
    if (!cl_check(status, error, "make a sampler")) return false;
    if (kernel->tiling) tiling_add_sampler(kernel->tiling, sampler);
    g_array_append_val(kernel->samplers, handle);
    return kernel_set_value(kernel, index, (Span){&handle, sizeof(cl_sampler)}, error);
}

bool kernel_set_memories(Kernel *kernel, Memory *const *buffers, size_t count, Error *error) {
    for (size_t i = 0; i < count; i++)
        if (!kernel_set_memory(kernel, (int)i, buffers[i], error)) return false;
    return true;
}

bool kernel_set_ints(Kernel *kernel, int first, const int *values, size_t count, Error *error) {
    for (size_t i = 0; i < count; i++)
        if (!kernel_set_value(kernel, first + (int)i, (Span){&values[i], sizeof *values}, error))
            return false;
    return true;
}

// OpenCL 1.2 takes only whole groups, so on each axis from `axis` on the remainder is launched apart.
static bool enqueue_box(Kernel *kernel, int dimensions, Box box, int axis, Error *error) {
    for (; axis < dimensions; axis++) {
        size_t rest = box.size[axis] % box.group[axis];
        if (rest == 0) continue;
        Box remainder = box;
        box.size[axis] -= rest;
        remainder.offset[axis] += box.size[axis];
        remainder.size[axis] = remainder.group[axis] = rest;
        if (box.size[axis] > 0 && !enqueue_box(kernel, dimensions, box, axis + 1, error)) return false;
        box = remainder;
    }
    cl_event event = NULL;
    cl_int status =
        clEnqueueNDRangeKernel(kernel->device->queue, kernel->handle, (cl_uint)dimensions, box.offset,
                               box.size, box.group, 0, NULL, kernel->device->profiles ? &event : NULL);
    if (!cl_check(status, error, "launch kernel %s", kernel->name)) return false;
    if (event) g_array_append_val(kernel->events, event);
    return kernel->events->len < MAX_OPEN_EVENTS || kernel_device_seconds(kernel, &(double){0}, error);
}

static bool enqueue_tiles(Kernel *kernel, const Range *range, Box box, Error *error) {
    Tiling *tiling = kernel->tiling;
    Box tiles = tiling_cover(tiling, range, box);
    bool ok = tiling_map_images(tiling, error) &&
              kernel_set_value(kernel, tiling->argument_count, (Span){&tiling->launch, sizeof tiling->launch},
                               error) &&
              enqueue_box(kernel, 3, tiles, 0, error);
    tiling_unmap_images(tiling);
    return ok;
}

bool kernel_enqueue(Kernel *kernel, const Range *range, size_t first, size_t end, Error *error) {
    Box box = {.size = {range->size[0], range->size[1], range->size[2]},
               .group = {range->group[0], range->group[1], range->group[2]}};
    for (int axis = 0; axis < 3; axis++) box.offset[axis] = range->offset[axis];
    box.offset[range->dimensions - 1] += first;
    box.size[range->dimensions - 1] = end - first;
    if (first == end) return true;
    return range->lanes ? enqueue_tiles(kernel, range, box, error)
                        : enqueue_box(kernel, range->dimensions, box, 0, error);
}

bool kernel_run(Kernel *kernel, size_t items, Error *error) {
    size_t group = MIN(MIN(items, 256), kernel->limits.max_group);
    return enqueue_box(kernel, 1, (Box){.size = {round_up(items, group)}, .group = {group}}, 0, error);
}

bool kernel_run_groups(Kernel *kernel, size_t groups, Error *error) {
    size_t group = kernel->limits.required[0];
    return enqueue_box(kernel, 1, (Box){.size = {groups * group}, .group = {group}}, 0, error);
}

bool kernel_device_seconds(Kernel *kernel, double *seconds, Error *error) {
    cl_int status = clFinish(kernel->device->queue);
    for (guint i = 0; i < kernel->events->len; i++) {
        cl_event event = g_array_index(kernel->events, cl_event, i);
        cl_ulong start_ns = 0;
        cl_ulong end_ns = 0;
        if (status == CL_SUCCESS)
            status =
                clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_START, sizeof start_ns, &start_ns, NULL);
        if (status == CL_SUCCESS)
            status = clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_END, sizeof end_ns, &end_ns, NULL);
        kernel->device_seconds += (double)(end_ns - start_ns) * 1e-9;
        clReleaseEvent(event);
    }
    g_array_set_size(kernel->events, 0);
    *seconds = kernel->device_seconds;
    return cl_check(status, error, "time kernel %s", kernel->name);
}
