// The order of a function's blocks, and its loops.
#pragma once

#include "spirv/ir.h"

// Drops the blocks that are never reached, and orders the others so that all jumps go forward, except for one
// from the last block of each loop to its first. A loop's blocks lie together. Returns false if a loop has
// several ways in.
bool order_blocks(IrFunction *function);

// Gives each branch that leaves a loop a block of its own, right behind it. What is put there runs in the
// very round in which a pixel leaves. The blocks must be in order.
void add_exit_blocks(IrFunction *function);

// Keeps only the listed blocks, which must jump to no others.
void rearrange_blocks(IrFunction *function, const guint *order, guint count);

// At the end. Returns its index.
guint add_jump_block(IrFunction *function, guint target);

// For each block, the last block of the innermost loop around it, or of the function. For g_free().
guint *find_loop_ends(const IrFunction *function);

// For each block, a GArray of the indices of the blocks that lead to it.
GPtrArray *find_predecessors(const IrFunction *function);

// So many empty GArrays.
GPtrArray *lists_new(guint count, guint element_bytes);

static inline guint list_at(const GArray *list, guint index) {
    return g_array_index(list, guint, index);
}

static inline IrInstruction *end_of(const IrFunction *function, guint block) {
    return ir_block_end(function->blocks->pdata[block]);
}

static inline bool jumps_back(const IrFunction *function, guint block) {
    return end_of(function, block)->kind == IR_JUMP && end_of(function, block)->targets[0] <= block;
}
