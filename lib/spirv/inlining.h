// Chooses which functions the driver must inline. PoCL inlines none by itself, and inlining all of them can
// make a shader grow without bound.
#pragma once

#include "spirv/ir.h"

// A function is inlined if its copies add at most `most_growth` instructions to the program.
void ir_choose_inlining(IrProgram *program, size_t most_growth);
