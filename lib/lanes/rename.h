#pragma once

#include "spirv/ir.h"

// Gives each result a variable of its own, and removes copies. Where paths with different values meet, or a
// value leaves its loop, a new variable is set by moves in the blocks before. So a loop's counter stays the
// same for all pixels, even if each pixel reads it after leaving at another time. The blocks must be in
// order.
void rename_values(IrProgram *program, IrFunction *function);
