#pragma once

#include "spirv/ir.h"

// Puts the code of each function that is marked as inlined in place of its calls, and drops the function.
// Each copy can then have values of its own that are the same for all pixels.
void inline_calls(IrProgram *program);
