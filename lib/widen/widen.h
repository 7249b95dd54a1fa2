// Makes kernels with lanes of a program in OpenCL C.
#pragma once

#include <glib.h>
#include <stdbool.h>

#define WIDEN_DEPENDS_ON_DEVICE "one of its #if lines depends on the device"

typedef struct {
    // Goes before the program, and keeps clear of its names. It has the kernels of base/tiles.h, or is empty.
    char *text;
    GHashTable *reasons; // a kernel's name -> why it has no lanes; "" stands for all kernels
    GPtrArray *gaining;  // the names of the kernels that are likely to be much faster with lanes
} Widened;

// `options` are the driver's. The answer is cached with the programs.
Widened widen_program(const char *text, const char *options, int lanes, bool uses_cache);

// For a program none of whose kernels gets lanes.
Widened widened_none(const char *reason);

// NULL if it has lanes.
const char *widened_reason(const Widened *widened, const char *kernel);

// Accepts a zeroed one.
void widened_clear(Widened *widened);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Widened, widened_clear)
