// A library for LD_PRELOAD that makes the installed drivers look like others, and logs what they are asked.
// - DISGUISE_OLD_GPU=1: every GPU, and the first CPU device, is a GPU with OpenCL 1.1, as in Clover.
// - DISGUISE_EXTENSION=NAME is the only extension of each device.
// - DISGUISE_LOG=FILE gets a line for each launch: kernel, work-items, group, required group.
// - DISGUISE_COMPILES=FILE gets a line for each program that is made from source.
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <dlfcn.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define REAL(name) ((__typeof__(name) *)dlsym(RTLD_NEXT, #name))

static cl_int answer(const void *value, size_t bytes, size_t room, void *to, size_t *needed) {
    if (needed) *needed = bytes;
    if (to && room < bytes) return CL_INVALID_VALUE;
    if (to) memcpy(to, value, bytes);
    return CL_SUCCESS;
}

static bool is_old_gpu(cl_device_id device) {
    static cl_device_id first_cpu;
    cl_device_type type = 0;
    REAL(clGetDeviceInfo)(device, CL_DEVICE_TYPE, sizeof type, &type, NULL);
    if (!first_cpu && (type & CL_DEVICE_TYPE_CPU)) first_cpu = device;
    return getenv("DISGUISE_OLD_GPU") && (device == first_cpu || (type & CL_DEVICE_TYPE_GPU));
}

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name)
cl_int clGetDeviceInfo(cl_device_id device, cl_device_info name, size_t room, void *to, size_t *needed) {
    const char *extension = getenv("DISGUISE_EXTENSION");
    const char version[] = "OpenCL 1.1 Mesa";
    const cl_device_type gpu = CL_DEVICE_TYPE_GPU;
    if (name == CL_DEVICE_EXTENSIONS && extension)
        return answer(extension, strlen(extension) + 1, room, to, needed);
    if (name == CL_DEVICE_VERSION && is_old_gpu(device))
        return answer(version, sizeof version, room, to, needed);
    if (name == CL_DEVICE_TYPE && is_old_gpu(device)) return answer(&gpu, sizeof gpu, room, to, needed);
    return REAL(clGetDeviceInfo)(device, name, room, to, needed);
}

static void log_launch(const char *path, cl_kernel kernel, size_t items, size_t group) {
    char name[256] = "";
    size_t required[3] = {0};
    REAL(clGetKernelInfo)(kernel, CL_KERNEL_FUNCTION_NAME, sizeof name, name, NULL);
    REAL(clGetKernelWorkGroupInfo)
    (kernel, NULL, CL_KERNEL_COMPILE_WORK_GROUP_SIZE, sizeof required, required, NULL);
    FILE *log = fopen(path, "a");
    if (!log) abort();
    fprintf(log, "%s %zu %zu %zu\n", name, items, group, required[0]);
    fclose(log);
}

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name)
cl_int clEnqueueNDRangeKernel(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions,
                              const size_t *offset, const size_t *size, const size_t *group,
                              cl_uint wait_count, const cl_event *waits, cl_event *event) {
    const char *log = getenv("DISGUISE_LOG");
    if (log) log_launch(log, kernel, size[0], group[0]);
    return REAL(clEnqueueNDRangeKernel)(queue, kernel, dimensions, offset, size, group, wait_count, waits,
                                        event);
}

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name)
cl_program clCreateProgramWithSource(cl_context context, cl_uint count, const char **texts,
                                     const size_t *lengths, cl_int *status) {
    const char *path = getenv("DISGUISE_COMPILES");
    FILE *log = path ? fopen(path, "a") : NULL;
    if (log) {
        fputs("compile\n", log);
        fclose(log);
    }
    return REAL(clCreateProgramWithSource)(context, count, texts, lengths, status);
}
