#pragma once

#include "spirv/ir.h"

// Removes all that has no effect, even variables that only feed each other around a loop.
void prune_unused(const IrProgram *program, IrFunction *function);
