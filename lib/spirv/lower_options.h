// What lowering must know of the way in which a shader will be run.
#pragma once

#include <stdbool.h>

// A call of a function whose name starts with this becomes IR_HOST, with the rest of the name.
#define HOST_FUNCTION_PREFIX "runcl_host_"

typedef struct {
    // Only such a sampler needs derivatives to choose its level. NULL stands for one that says yes.
    bool (*is_mipmapped)(const void *context, const char *sampler);
    const void *context;
    bool has_no_neighbours; // so every derivative is 0
} LowerOptions;
