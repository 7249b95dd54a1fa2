// runcl's own kernels, from lib/kernels/host/, built for the layout of the pixels that they read.
#pragma once

#include "cl/kernel.h"
#include "image/image.h"
#include "plan/pixel_layout.h"

// The three uints that note_faults() fills, and room to keep what follows aligned.
#define FAULT_BYTES 128
#define FAULT_BYTES_LINE "#define FAULT_BYTES " G_STRINGIFY(FAULT_BYTES) "\n"

// The kernel in NAME.cl is called NAME. `definitions` are further lines for the top.
Kernel *own_kernel(Device *device, const char *name, PixelLayout from, const char *definitions, Error *error);

// The same for a kernel that reads no pixels of the user's.
Kernel *own_plain_kernel(Device *device, const char *name, const char *definitions, Error *error);

// All the kernels of such a file.
const Program *own_program(Device *device, const char *name, const char *definitions, Error *error);

Faults faults_from_device(const uint32_t words[3]);
