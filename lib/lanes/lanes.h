// Writes the IR as OpenCL C in which one work-item computes a tile of pixels, in the lanes of vectors.
// docs/architecture.md describes the steps.
#pragma once

#include "base/error.h"
#include "base/tiles.h"
#include "lanes/entry.h"
#include "spirv/ir.h"

// Changes the program, whose inlining has been chosen. The entry is
//     void PREFIX_entry(PARAMETERS, a mask, its inputs, pointers to its results)
// The mask has at least one lane. The words of a PORT_INPUT and the results are vectors. The failure's
// message is a reason, such as "it jumps into a loop".
bool lanes_write(IrProgram *program, LanesEntry entry, GString *text, Error *error);
