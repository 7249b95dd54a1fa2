// cl_check(): the name of every OpenCL status, and what to do about it.
#include "cl/api.h"

#include <CL/cl_ext.h>
#include <stdarg.h>

#define FAULT                                                                                                \
    "the kernel probably reads or writes outside its memory, or needs more than the device has; run it "     \
    "with --check"
#define MEMORY "use a smaller picture, smaller buffers, or --bands"
#define DRIVER "check the driver with clinfo, or choose another device with -d"
#define IMAGES "this device cannot use such an image; use a pointer, or choose another device with -d"
#define ARGUMENTS "compare the argument's type with what --describe shows"
#define GROUPS "choose another --local, or leave it out"
#define OPTIONS "correct --cl-options"
#define NAMED(status, cure)                                                                                  \
    { status, #status, cure }

static const struct {
    cl_int status;
    const char *name, *cure;
} statuses[] = {
    NAMED(CL_DEVICE_NOT_FOUND, DRIVER),
    NAMED(CL_DEVICE_NOT_AVAILABLE, "another program may hold the device; wait, or choose another with -d"),
    NAMED(CL_COMPILER_NOT_AVAILABLE, DRIVER),
    NAMED(CL_MEM_OBJECT_ALLOCATION_FAILURE, MEMORY),
    NAMED(CL_OUT_OF_RESOURCES, FAULT),
    NAMED(CL_OUT_OF_HOST_MEMORY, MEMORY),
    NAMED(CL_PROFILING_INFO_NOT_AVAILABLE, "leave out --profile"),
    NAMED(CL_MEM_COPY_OVERLAP, DRIVER),
    NAMED(CL_IMAGE_FORMAT_MISMATCH, IMAGES),
    NAMED(CL_IMAGE_FORMAT_NOT_SUPPORTED, IMAGES),
    NAMED(CL_BUILD_PROGRAM_FAILURE, "correct the source"),
    NAMED(CL_MAP_FAILURE, MEMORY),
    NAMED(CL_MISALIGNED_SUB_BUFFER_OFFSET, DRIVER),
    NAMED(CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST, FAULT),
    NAMED(CL_COMPILE_PROGRAM_FAILURE, "correct the source"),
    NAMED(CL_LINKER_NOT_AVAILABLE, DRIVER),
    NAMED(CL_LINK_PROGRAM_FAILURE, "define every function that is called"),
    NAMED(CL_DEVICE_PARTITION_FAILED, DRIVER),
    NAMED(CL_KERNEL_ARG_INFO_NOT_AVAILABLE, "runcl needs OpenCL 1.2; " DRIVER),
    NAMED(CL_INVALID_VALUE, DRIVER),
    NAMED(CL_INVALID_DEVICE_TYPE, DRIVER),
    NAMED(CL_INVALID_PLATFORM, DRIVER),
    NAMED(CL_INVALID_DEVICE, DRIVER),
    NAMED(CL_INVALID_CONTEXT, DRIVER),
    NAMED(CL_INVALID_QUEUE_PROPERTIES, "leave out --profile"),
    NAMED(CL_INVALID_COMMAND_QUEUE, FAULT),
    NAMED(CL_INVALID_HOST_PTR, DRIVER),
    NAMED(CL_INVALID_MEM_OBJECT, ARGUMENTS),
    NAMED(CL_INVALID_IMAGE_FORMAT_DESCRIPTOR, IMAGES),
    NAMED(CL_INVALID_IMAGE_SIZE, IMAGES),
    NAMED(CL_INVALID_SAMPLER, ARGUMENTS),
    NAMED(CL_INVALID_BINARY, "add --no-cache"),
    NAMED(CL_INVALID_BUILD_OPTIONS, OPTIONS),
    NAMED(CL_INVALID_PROGRAM, DRIVER),
    NAMED(CL_INVALID_PROGRAM_EXECUTABLE, DRIVER),
    NAMED(CL_INVALID_KERNEL_NAME, "--describe lists the kernels"),
    NAMED(CL_INVALID_KERNEL_DEFINITION, DRIVER),
    NAMED(CL_INVALID_KERNEL, DRIVER),
    NAMED(CL_INVALID_ARG_INDEX, ARGUMENTS),
    NAMED(CL_INVALID_ARG_VALUE, ARGUMENTS),
    NAMED(CL_INVALID_ARG_SIZE, ARGUMENTS),
    NAMED(CL_INVALID_KERNEL_ARGS, ARGUMENTS),
    NAMED(CL_INVALID_WORK_DIMENSION, "choose another --range"),
    NAMED(CL_INVALID_WORK_GROUP_SIZE, GROUPS),
    NAMED(CL_INVALID_WORK_ITEM_SIZE, GROUPS),
    NAMED(CL_INVALID_GLOBAL_OFFSET, DRIVER),
    NAMED(CL_INVALID_EVENT_WAIT_LIST, DRIVER),
    NAMED(CL_INVALID_EVENT, DRIVER),
    NAMED(CL_INVALID_OPERATION, DRIVER),
    NAMED(CL_INVALID_GL_OBJECT, DRIVER),
    NAMED(CL_INVALID_BUFFER_SIZE, MEMORY),
    NAMED(CL_INVALID_MIP_LEVEL, IMAGES),
    NAMED(CL_INVALID_GLOBAL_WORK_SIZE, MEMORY),
    NAMED(CL_INVALID_PROPERTY, DRIVER),
    NAMED(CL_INVALID_IMAGE_DESCRIPTOR, IMAGES),
    NAMED(CL_INVALID_COMPILER_OPTIONS, OPTIONS),
    NAMED(CL_INVALID_LINKER_OPTIONS, OPTIONS),
    NAMED(CL_INVALID_DEVICE_PARTITION_COUNT, DRIVER),
    NAMED(CL_PLATFORM_NOT_FOUND_KHR, DRIVER),
    {-9999, "an illegal read or write on the GPU", FAULT}, // NVIDIA's own
};

bool cl_check(cl_int status, Error *error, const char *attempt, ...) {
    if (status == CL_SUCCESS) return true;
    va_list arguments;
    va_start(arguments, attempt);
    g_autofree char *tried = g_strdup_vprintf(attempt, arguments);
    va_end(arguments);
    for (size_t i = 0; i < G_N_ELEMENTS(statuses); i++)
        if (statuses[i].status == status)
            return fail(error, STATUS_DEVICE, "cannot %s: %s; %s", tried, statuses[i].name, statuses[i].cure);
    return fail(error, STATUS_DEVICE, "cannot %s: the driver gives a status of its own (%d); %s", tried,
                status, FAULT);
}
