// A rough guess at what instructions take, in simple operations on a vector.
#pragma once

#include "spirv/ir.h"

enum { COST_SIMPLE = 1, COST_SEVERAL = 4, COST_CALL = 20 };

// All that touches memory costs at least COST_CALL.
guint instruction_cost(const IrInstruction *instruction);
