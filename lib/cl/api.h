// OpenCL itself, and what the files of this folder share. Nothing outside the folder includes this.
#pragma once

#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>

#include "cl/handles.h"
#include "cl/texel.h"
#include "options/devices.h"

#include <stdatomic.h>

struct Device {
    DeviceInfo info;
    DeviceTraits traits;
    cl_device_id id;
    cl_context context;
    cl_command_queue queue;
    cl_command_queue transfers; // for reads that overlap the next frame; made on first use
    bool profiles, uses_cache, finishes_builds;
    GPtrArray *programs;     // of Program, the last used last
    GPtrArray *idle_pinned;  // of Pinned
    GPtrArray *idle_scratch; // of Memory
    GThread *builder;        // of a program that is built ahead, which it returns; or NULL
    Hash builder_key;
    atomic_bool builder_is_done;
};

struct Memory {
    Device *device;
    cl_mem handle;
    size_t bytes; // without the guard zone
    bool guarded;
    size_t region[3];   // of an image; zeros for a buffer
    TexelFormat format; // of an image
    GBytes *pages;      // behind a buffer on a CPU device
};

// Returns whether the status is CL_SUCCESS. If not, the error says "cannot ATTEMPT: CL_NAME; cure".
bool cl_check(cl_int status, Error *error, const char *attempt, ...) G_GNUC_PRINTF(3, 4);

void pinned_free(void *data);
void scratch_free(void *data);
