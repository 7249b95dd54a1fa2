// Finds loops in which a work-item may wait for another. The lanes of a tile would wait for ever.
#pragma once

#include "spirv/ir.h"

// Whether the result of an atomic decides when a loop ends. The blocks must be in order.
bool may_spin(const IrProgram *program, const IrFunction *function);
