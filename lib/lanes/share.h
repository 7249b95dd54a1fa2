#pragma once

#include "spirv/ir.h"

// Computes once what is computed again on every path, and reads once what no write can have changed. The
// driver cannot see that two reads with different masks are the same. The function's values must have been
// renamed.
void share_repeats(const IrProgram *program, IrFunction *function);
