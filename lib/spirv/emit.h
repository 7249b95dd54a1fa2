// Writes the IR as OpenCL C, in the types and functions of kernels/shader/.
//
// A derivative needs its four pixels to reach it together. So code that takes one is written with masks: all
// pixels visit the blocks in one order, each block has a mask of those that are really there, and it changes
// only their variables. That holds for any flow of control, and for any number of lanes.
#pragma once

#include "spirv/ir.h"

typedef enum {
    FORM_PLAIN,    // one pixel a work-item, and no derivatives
    FORM_SHUFFLES, // likewise, but work-items exchange values; only functions that need to have masks
    FORM_LANES,    // several pixels a work-item, as the lanes of vectors; all functions have masks
} Form;

// All names start with `prefix`. The entry is
//     void PREFIX_entry(const rc_sampler *samplers, its inputs, pointers to its results)
void ir_emit(const IrProgram *program, const char *prefix, Form form, GString *text);
