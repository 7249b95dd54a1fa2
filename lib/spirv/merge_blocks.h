// Joins each block to the one before it, if it can be reached in no other way. Under masks, that saves the
// block's test, and lets more values live in one block.
#pragma once

#include "spirv/ir.h"

void ir_merge_blocks(IrFunction *function);
