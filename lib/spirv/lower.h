// Turns a fragment shader's SPIR-V into the IR. It gives what GLSL leaves open the meaning that browsers do:
// variables start as zero, and an index stays within its array.
#pragma once

#include "base/error.h"
#include "base/hash.h"
#include "spirv/ir.h"

// A call of a function whose name starts with this becomes IR_HOST, with the rest of the name.
#define HOST_FUNCTION_PREFIX "runcl_host_"

typedef struct {
    // Only such a sampler needs derivatives to choose its level. NULL stands for one that says yes.
    bool (*is_mipmapped)(const void *context, const char *sampler);
    const void *context;
    bool has_no_neighbours; // so every derivative is 0
} LowerOptions;

// Failures are STATUS_BUILD, and name no file.
IrProgram *spirv_lower(Span words, const LowerOptions *options, Error *error);
