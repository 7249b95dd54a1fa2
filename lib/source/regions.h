// Which branches of each #if are compiled. The join predicts that, and the device's compiler has the last
// word: each branch defines a macro, and lines after the source compare those macros with what was predicted.
// Only where they differ is there a kernel, whose arguments name the regions. So a right guess costs nothing.
#pragma once

#include "source/source.h"

// Followed by a region's index, this is the macro that it defines.
#define REGION_MACRO "RUNCL_REGION_"

// The names of the added kernels start with this.
#define REGIONS_KERNEL "runcl_mispredicted_"

// Whole lines for the end of the program, for g_free(); "" if the source has no #if.
char *regions_query(const Source *source);

// The region that an argument of such a kernel names, or 0.
guint region_of_argument(const char *name);

// `mispredicted` has the indices, as guint, of the regions that the compiler took the other way.
// Fails if one of them holds a pragma, which has then been applied or left out wrongly.
bool regions_check(const Source *source, const GArray *mispredicted, Error *error);

// The regions that are not expected, but that some device may compile. For a process that has no device.
GArray *regions_possibly_mispredicted(const Source *source);

// For each region, whether it is compiled; for g_free(). `mispredicted` may be NULL.
bool *regions_compiled(const Source *source, const GArray *mispredicted);
