// Removes the blocks, the copies and the unused results that lowering leaves behind. The driver would do the
// same, but takes far longer over it. Then notes which functions need their neighbours.
#pragma once

#include "spirv/ir.h"

void ir_simplify(IrProgram *program);
