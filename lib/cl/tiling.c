#include "cl/tiling.h"

#include "base/pages.h"
#include "cl/api.h"

Tiling *tiling_new(int argument_count) {
    Tiling *tiling = g_new0(Tiling, 1);
    tiling->argument_count = argument_count;
    tiling->images = g_new0(const Memory *, argument_count);
    return tiling;
}

void tiling_free(Tiling *tiling) {
    if (tiling) g_free(tiling->images);
    g_free(tiling);
}

void tiling_add_sampler(Tiling *tiling, SamplerSpec sampler) {
    const uint32_t modes[] = {[ADDRESS_EDGE] = SAMPLER_EDGE,
                              [ADDRESS_BORDER] = SAMPLER_BORDER,
                              [ADDRESS_REPEAT] = SAMPLER_REPEAT,
                              [ADDRESS_MIRROR] = SAMPLER_MIRRORED};
    if (tiling->sampler_count == TILE_MAX_IMAGES) return;
    tiling->launch.samplers[tiling->sampler_count++] = modes[sampler.addressing] |
                                                       (sampler.normalized ? SAMPLER_NORMALIZED : 0) |
                                                       (sampler.linear ? SAMPLER_LINEAR : 0);
}

Box tiling_cover(Tiling *tiling, const Range *range, Box items) {
    const size_t sides[] = {TILE_WIDTH, (size_t)range->lanes / TILE_WIDTH, 1};
    TileLaunch *launch = &tiling->launch;
    size_t first[3];
    size_t end[3];
    for (int axis = 0; axis < 3; axis++) {
        first[axis] = items.offset[axis];
        end[axis] = items.offset[axis] + items.size[axis];
        launch->first[axis] = (int64_t)first[axis];
        launch->end[axis] = (int64_t)end[axis];
        launch->size[axis] = (int64_t)range->size[axis];
        launch->offset[axis] = (int64_t)range->offset[axis];
    }
    launch->dimensions = range->dimensions;
    launch->row_items = (int64_t)range->row_items;
    if (range->row_items) {
        first[1] = first[0] / range->row_items;
        end[1] = (end[0] - 1) / range->row_items + 1;
        first[0] = 0;
        end[0] = range->row_items;
    }
    Box tiles = {0};
    size_t room = MAX(range_group_items(range) / (size_t)range->lanes, 1);
    for (int axis = 0; axis < 3; axis++) {
        tiles.offset[axis] = first[axis] / sides[axis];
        size_t count = (end[axis] - 1) / sides[axis] + 1 - tiles.offset[axis];
        tiles.group[axis] = axis < 2 ? MIN(room, count) : 1;
        tiles.size[axis] = round_up(count, tiles.group[axis]);
        room /= tiles.group[axis];
    }
    return tiles;
}

// OpenCL lets kernels read what is mapped for reading, and a CPU device maps in place.
static bool map_image(const Memory *memory, TileImage *image, void **mapped, Error *error) {
    size_t row_bytes = 0;
    size_t slice_bytes = 0;
    cl_int status = CL_SUCCESS;
    *mapped = clEnqueueMapImage(memory->device->queue, memory->handle, false, CL_MAP_READ, (size_t[3]){0},
                                memory->region, &row_bytes, &slice_bytes, 0, NULL, NULL, &status);
    size_t channel_bytes = scalars[memory->format.type].bytes;
    *image = (TileImage){(uintptr_t)*mapped,
                         {(uint32_t)memory->format.channels, (uint32_t)(row_bytes / channel_bytes),
                          (uint32_t)(slice_bytes / channel_bytes)},
                         {(int32_t)memory->region[0], (int32_t)memory->region[1], (int32_t)memory->region[2]},
                         memory->format.channels,
                         (int32_t)channel_bytes,
                         memory->format.scaled && memory->format.type != SCALAR_F32};
    if (!cl_check(status, error, "map an image")) return false;
    return MAX(row_bytes * memory->region[1], slice_bytes * memory->region[2]) / channel_bytes <= INT32_MAX ||
           fail(error, STATUS_USAGE, "lanes cannot read an image of over %d numbers; add --lanes=no",
                INT32_MAX);
}

bool tiling_map_images(Tiling *tiling, Error *error) {
    for (int i = 0, number = 0; i < tiling->argument_count && number < TILE_MAX_IMAGES; i++) {
        if (!tiling->images[i]) continue;
        if (!map_image(tiling->images[i], &tiling->launch.images[number], &tiling->mapped[number], error))
            return false;
        number++;
    }
    return true;
}

void tiling_unmap_images(Tiling *tiling) {
    for (int i = 0, number = 0; i < tiling->argument_count && number < TILE_MAX_IMAGES; i++) {
        const Memory *image = tiling->images[i];
        void *mapped = image ? g_steal_pointer(&tiling->mapped[number++]) : NULL;
        if (mapped) clEnqueueUnmapMemObject(image->device->queue, image->handle, mapped, 0, NULL, NULL);
    }
}
