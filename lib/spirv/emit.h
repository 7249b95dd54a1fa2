// Writes the IR as OpenCL C, in the types and functions of kernels/shader/.
//
// A derivative needs its four pixels to reach it together. So code that takes one is written with masks: all
// pixels visit the blocks in one order, each block has a mask of those that are really there, and it changes
// only their variables. That holds for any flow of control, and for any number of lanes.
#pragma once

#include "spirv/form.h"
#include "spirv/ir.h"

// All names start with `prefix`. The entry is
//     void PREFIX_entry(const rc_sampler *samplers, its inputs, pointers to its results)
void ir_emit(const IrProgram *program, const char *prefix, Form form, GString *text);
