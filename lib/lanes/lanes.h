// Writes the IR as OpenCL C in which one work-item computes a tile of pixels, in the lanes of vectors.
// docs/architecture.md describes the steps.
#pragma once

#include "base/error.h"
#include "base/tiles.h"
#include "spirv/ir.h"

// What is found out about a kernel in OpenCL C.
typedef struct {
    bool refills; // so one work-item is to do all of its group's: see refill.h
    bool is_likely_to_gain;
} LanesKernel;

typedef struct {
    const char *prefix; // of all names
    int lanes;          // 8 or 16
    // What the program's instructions refer to by name, as a declaration and as a call.
    const char *parameters, *arguments;
    LanesKernel *kernel; // NULL for a shader
} LanesEntry;

// Changes the program, whose inlining has been chosen. The entry is
//     void PREFIX_entry(PARAMETERS, a mask, its inputs, pointers to its results)
// The mask has at least one lane. The words of a PORT_INPUT and the results are vectors. The failure's
// message is a reason, such as "it jumps into a loop".
bool lanes_write(IrProgram *program, LanesEntry entry, GString *text, Error *error);
