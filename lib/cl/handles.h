// The objects that the files of this folder hand to one another. api.h has their fields.
#pragma once

#include <stdbool.h>

typedef struct Device Device;
typedef struct Memory Memory;

typedef struct {
    bool is_fallback;  // a CPU, chosen only because there is no GPU
    bool has_old_gpu;  // or none that is new enough
    bool is_simulator; // Oclgrind
    bool is_remote;    // its memory is best not mapped: convert there, and transfer
} DeviceTraits;
