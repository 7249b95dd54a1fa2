#include "lanes/inline_calls.h"

#include "lanes/liveness.h"

typedef struct {
    IrProgram *program;
    GPtrArray *blocks;  // of the caller, made anew
    GHashTable *copies; // of the callee's local values, for the call in hand
    GPtrArray *unset;   // for each function that is done, the variables that it may read before it sets them
} Inliner;

static GArray *last_block(const Inliner *inliner) {
    return inliner->blocks->pdata[inliner->blocks->len - 1];
}

static IrId copy_of_value(Inliner *inliner, IrId id) {
    if (ir_value(inliner->program, id)->place != IR_LOCAL) return id;
    IrId copy = GPOINTER_TO_UINT(g_hash_table_lookup(inliner->copies, GUINT_TO_POINTER(id)));
    if (copy) return copy;
    copy = ir_add_value(inliner->program, *ir_value(inliner->program, id));
    g_hash_table_insert(inliner->copies, GUINT_TO_POINTER(id), GUINT_TO_POINTER(copy));
    return copy;
}

static void pass_inputs(Inliner *inliner, const IrInstruction *call, const IrFunction *callee) {
    IrProgram *program = inliner->program;
    const GArray *unset = inliner->unset->pdata[call->number];
    for (guint i = 0; i < unset->len; i++) {
        IrId variable = copy_of_value(inliner, list_at(unset, i));
        IrId zero = ir_constant(program, ir_value(program, variable)->type, 0);
        ir_append_move(program, last_block(inliner), variable, zero);
    }
    for (guint i = 0; i < callee->inputs->len; i++) {
        IrId input = list_at(callee->inputs, i);
        if (ir_value(program, input)->type == IR_ARRAY)
            g_hash_table_insert(inliner->copies, GUINT_TO_POINTER(input),
                                GUINT_TO_POINTER(call->operands[i]));
        else
            ir_append_move(program, last_block(inliner), copy_of_value(inliner, input), call->operands[i]);
    }
}

// The callee's first block continues the caller's, and the caller goes on in the callee's last.
static void copy_callee(Inliner *inliner, const IrInstruction *call, const IrFunction *callee) {
    guint first = inliner->blocks->len - 1;
    g_hash_table_remove_all(inliner->copies);
    pass_inputs(inliner, call, callee);
    for (guint i = 0; i < callee->blocks->len; i++) {
        if (i > 0) g_ptr_array_add(inliner->blocks, ir_block_new());
        GArray *block = last_block(inliner);
        FOR_EACH_INSTRUCTION (original, (GArray *)callee->blocks->pdata[i]) {
            for (guint k = 0; original->kind == IR_RETURN && k < call->result_count; k++)
                ir_append_move(inliner->program, block, call->results[k],
                               copy_of_value(inliner, original->operands[k]));
            if (original->kind == IR_RETURN) break;
            ir_append(inliner->program, block, *original);
            IrInstruction *copy = ir_block_end(block);
            for (guint k = 0; k < copy->operand_count; k++)
                copy->operands[k] = copy_of_value(inliner, copy->operands[k]);
            for (guint k = 0; k < copy->result_count; k++)
                copy->results[k] = copy_of_value(inliner, copy->results[k]);
            copy->targets[0] += first;
            copy->targets[1] += first;
        }
    }
}

static void inline_into(Inliner *inliner, IrFunction *function) {
    g_autoptr(GPtrArray) before = function->blocks;
    g_autofree guint *starts = g_new(guint, before->len);
    g_autofree guint *ends = g_new(guint, before->len);
    function->blocks = inliner->blocks = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    for (guint i = 0; i < before->len; i++) {
        starts[i] = inliner->blocks->len;
        g_ptr_array_add(inliner->blocks, ir_block_new());
        FOR_EACH_INSTRUCTION (instruction, (GArray *)before->pdata[i]) {
            const IrFunction *callee =
                instruction->kind == IR_CALL ? inliner->program->functions->pdata[instruction->number] : NULL;
            if (callee && callee->is_inlined)
                copy_callee(inliner, instruction, callee);
            else
                g_array_append_vals(last_block(inliner), instruction, 1);
        }
        ends[i] = inliner->blocks->len - 1;
    }
    for (guint i = 0; i < before->len; i++) {
        IrInstruction *end = end_of(function, ends[i]);
        for (guint k = 0; k < ir_target_count(end); k++) end->targets[k] = starts[end->targets[k]];
    }
}

static void drop_inlined(IrProgram *program) {
    GPtrArray *functions = program->functions;
    g_autofree guint *new_index = g_new0(guint, functions->len);
    guint kept = 0;
    for (guint i = 0; i < functions->len; i++) {
        IrFunction *function = functions->pdata[i];
        if (function->is_inlined && i + 1 < functions->len) continue;
        for (guint k = 0; k < function->blocks->len; k++)
            FOR_EACH_INSTRUCTION (call, (GArray *)function->blocks->pdata[k])
                if (call->kind == IR_CALL) call->number = new_index[call->number];
        functions->pdata[i] = functions->pdata[kept];
        functions->pdata[kept] = function;
        new_index[i] = kept++;
    }
    g_ptr_array_set_size(functions, (int)kept);
}

void inline_calls(IrProgram *program) {
    g_autoptr(GHashTable) copies = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) unset = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    Inliner inliner = {program, .copies = copies, .unset = unset};
    for (guint i = 0; i < program->functions->len; i++) {
        IrFunction *function = program->functions->pdata[i];
        g_autoptr(GPtrArray) live = find_live_variables(program, function);
        g_ptr_array_add(unset, g_array_ref(live->pdata[0]));
        inline_into(&inliner, function);
    }
    drop_inlined(program);
}
