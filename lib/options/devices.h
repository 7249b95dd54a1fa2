// What is known of the devices, and which of them a job asks for.
#pragma once

#include "base/error.h"
#include "base/hash.h"

#include <stdint.h>

// Which device a job asks for, and how it is used.
typedef struct {
    char *name;               // the text of --device, or NULL
    int platform;             // -1 if not given
    double timeout_seconds;   // or 0
    double keep_warm_seconds; // -1 if not given
    bool no_cache, profile;
} DeviceOptions;

typedef enum { DEVICE_CPU, DEVICE_ACCELERATOR, DEVICE_GPU } DeviceKind; // the best comes last

typedef struct {
    int index, platform_index;
    char name[256], platform[256], driver[256];
    DeviceKind kind;
    bool shares_memory, has_doubles, has_images;
    bool mistreats_variables; // of a program's own: it builds them under -cl-std=CL2.0, but does not support
                              // them
    int version;              // of OpenCL: 12 for 1.2
    Hash features; // of its version and its extensions, which a variable can change under one driver
    unsigned compute_units;
    int lanes; // that suit it; 0 unless it is a CPU that has doubles and shares our memory
    uint64_t memory_bytes, max_buffer_bytes, local_bytes, constant_bytes;
    size_t max_group_sides[3];
    size_t max_image_2d[2], max_image_3d[3];
} DeviceInfo;

const char *device_kind_name(DeviceKind kind);

#define POCL_PLATFORM_NAME "Portable Computing Language"

bool device_is_pocl(const DeviceInfo *device);

// Before OpenCL 1.2 a driver cannot tell the names of a kernel's arguments.
static inline bool device_is_too_old(const DeviceInfo *device) {
    return device->version < 12;
}

// Whether --device is "all" or a list.
bool devices_are_several(const DeviceOptions *options);

// The indices that the job asks for, best first, as a GArray of int; never empty.
GArray *devices_choose(const DeviceOptions *options, const DeviceInfo *devices, size_t count, Error *error);
