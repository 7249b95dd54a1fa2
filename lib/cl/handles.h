// The objects that the files of this folder hand to one another. api.h has their fields.
#pragma once

#include <stdbool.h>

typedef struct Device Device;
typedef struct Memory Memory;

// Which pictures a device compresses itself. Unless it is none, the device also makes a video's YUV.
typedef enum { CODING_NONE, CODING_LARGE, CODING_ALL } DeviceCoding;

typedef struct {
    bool is_fallback;   // a CPU, chosen only because there is no GPU
    bool has_old_gpu;   // there is a GPU, but it is too old
    bool is_simulator;  // Oclgrind
    bool copies_pixels; // its memory is best not mapped, so pixels are converted there and then copied
    DeviceCoding coding;
} DeviceTraits;
