// A kernel with lanes computes a tile of another kernel's work-items in each of its own. It has that kernel's
// name behind a prefix, and its arguments followed by one more.
#pragma once

#include <stdint.h>

#define LANES_KERNEL_PREFIX "runcl_lanes_"
// A tile is this wide, and as high as the number of lanes makes it.
#define TILE_WIDTH 4

// The last argument. kernels/lanes/tiles.h declares it too.
typedef struct {
    int64_t first[3], end[3];   // the work-items that this launch is for
    int64_t size[3], offset[3]; // of the whole range
    int64_t dimensions;
    int64_t row_items;        // a 1D range is cut into rows of so many, to be tiled; 0 for any other
    int64_t shifted_argument; // a pointer that is moved back, for --bands
    int64_t shift_bytes;
} TileLaunch;
