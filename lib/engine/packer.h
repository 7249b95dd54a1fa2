// Converts rows of a canvas to a target's components, on the device.
#pragma once

#include "cl/kernel.h"
#include "engine/target.h"
#include "engine/types.h"

// Start with the kernel NULL. All its canvases have the same pixels.
typedef struct {
    Device *device;
    Target target;
    Kernel *kernel;
} Packer;

typedef struct {
    Memory *faults; // its first FAULT_BYTES get the NaNs
    Memory *rows;
    size_t offset; // in `rows`; less than 2 GB
} PackedPlace;

bool packer_run(Packer *packer, const Canvas *canvas, RowSpan rows, PackedPlace place, Error *error);

void packer_clear(Packer *packer);
