// A kernel with lanes computes a tile of another kernel's work-items in each of its own. It has that kernel's
// name behind a prefix, and its arguments followed by one more.
#pragma once

#include <stdint.h>

#define LANES_KERNEL_PREFIX "runcl_lanes_"
// A tile is this wide, and as high as the number of lanes makes it.
#define TILE_WIDTH 4

#define TILE_MAX_IMAGES 8 // that a kernel reads; and as many samplers

// A sampler as a number. Its addressing is counted as in SPIR-V.
enum {
    SAMPLER_EDGE = 1,
    SAMPLER_BORDER,
    SAMPLER_REPEAT,
    SAMPLER_MIRRORED,
    SAMPLER_NORMALIZED = 8,
    SAMPLER_LINEAR = 16
};

// An image that is mapped, so that all lanes can read its texels at once.
typedef struct {
    uint64_t address;
    uint32_t steps[3]; // in channels, from a texel to the next along each axis
    int32_t size[3];
    int32_t channels, channel_bytes, is_scaled;
} TileImage;

// The last argument. kernels/lanes/tiles.h declares it too.
typedef struct {
    int64_t first[3], end[3];   // the work-items that this launch is for
    int64_t size[3], offset[3]; // of the whole range
    int64_t dimensions;
    int64_t row_items;        // a 1D range is cut into rows of so many, to be tiled; 0 for any other
    int64_t shifted_argument; // a pointer that is moved back, for --bands
    int64_t shift_bytes;
    // The kernel fills these in its own copy.
    int64_t tile[3], group[2], places_taken;
    TileImage images[TILE_MAX_IMAGES]; // in the order of the arguments
    uint32_t samplers[TILE_MAX_IMAGES];
} TileLaunch;
