// The last argument of a kernel with lanes, and the tiles that it is launched over.
#pragma once

#include "base/tiles.h"
#include "cl/memory.h"
#include "plan/plan.h"
#include "plan/range.h"

typedef struct {
    size_t offset[3], size[3], group[3];
} Box;

typedef struct {
    TileLaunch launch;
    int argument_count;    // before the last
    const Memory **images; // for each of those, the image that it reads, or NULL
    void *mapped[TILE_MAX_IMAGES];
    int sampler_count;
} Tiling;

Tiling *tiling_new(int argument_count);
// Accepts NULL.
void tiling_free(Tiling *tiling);

void tiling_add_sampler(Tiling *tiling, SamplerSpec sampler);

// The tiles that meet these work-items, in groups with as many lanes as the range's have work-items.
Box tiling_cover(Tiling *tiling, const Range *range, Box items);

// These go around each launch, even after a failure. Neither waits.
bool tiling_map_images(Tiling *tiling, Error *error);
void tiling_unmap_images(Tiling *tiling);
