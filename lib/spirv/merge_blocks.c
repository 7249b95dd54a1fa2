#include "spirv/merge_blocks.h"

void ir_merge_blocks(IrFunction *function) {
    GPtrArray *blocks = function->blocks;
    g_autofree guint *ways_in = g_new0(guint, blocks->len);
    g_autofree guint *new_index = g_new0(guint, blocks->len);
    for (guint i = 0; i < blocks->len; i++)
        for (guint k = 0; k < ir_target_count(ir_block_end(blocks->pdata[i])); k++)
            ways_in[ir_block_end(blocks->pdata[i])->targets[k]]++;

    function->blocks = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    GArray *last = NULL;
    for (guint i = 0; i < blocks->len; i++) {
        GArray *block = blocks->pdata[i];
        if (last && ways_in[i] == 1 && ir_block_end(last)->kind == IR_JUMP &&
            ir_block_end(last)->targets[0] == i) {
            g_array_set_size(last, last->len - 1);
            g_array_append_vals(last, block->data, block->len);
        } else {
            last = g_array_ref(block);
            g_ptr_array_add(function->blocks, last);
        }
        new_index[i] = function->blocks->len - 1;
    }
    g_ptr_array_unref(blocks);

    for (guint i = 0; i < function->blocks->len; i++) {
        IrInstruction *end = ir_block_end(function->blocks->pdata[i]);
        for (guint k = 0; k < ir_target_count(end); k++) end->targets[k] = new_index[end->targets[k]];
    }
}
