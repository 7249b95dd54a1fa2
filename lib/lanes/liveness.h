// Which variables still matter at the start of each block.
#pragma once

#include "lanes/flow.h"

// A local scalar.
static inline bool is_variable(const IrProgram *program, IrId id) {
    return ir_value(program, id)->place == IR_LOCAL && ir_value(program, id)->type != IR_ARRAY;
}

// For each block, a rising GArray of the variables that may be read before they are written.
GPtrArray *find_live_variables(const IrProgram *program, const IrFunction *function);

// Of a rising GArray of guint.
bool list_holds(const GArray *list, guint number);
