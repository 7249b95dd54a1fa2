#include "spirv/inlining.h"

// What a read of a texture weighs, in instructions.
#define TEXTURE_SIZE 20

typedef struct {
    size_t calls; // that the program's text has
    size_t size;  // with all that is inlined in it
} Weight;

static void count_calls(const IrFunction *function, Weight *weights) {
    for (guint i = 0; i < function->blocks->len; i++) {
        const GArray *block = function->blocks->pdata[i];
        for (guint k = 0; k < block->len; k++)
            if (ir_instruction(block, k)->kind == IR_CALL) weights[ir_instruction(block, k)->number].calls++;
    }
}

static size_t size_of(const IrProgram *program, const IrInstruction *instruction, const Weight *weights) {
    if (instruction->kind == IR_TEXTURE) return TEXTURE_SIZE;
    if (instruction->kind != IR_CALL) return 1;
    const IrFunction *callee = program->functions->pdata[instruction->number];
    return callee->is_inlined ? weights[instruction->number].size
                              : 1 + instruction->operand_count + instruction->result_count;
}

void ir_choose_inlining(IrProgram *program, size_t most_growth) {
    g_autofree Weight *weights = g_new0(Weight, program->functions->len);
    for (guint i = 0; i < program->functions->len; i++) count_calls(program->functions->pdata[i], weights);
    for (guint i = 0; i < program->functions->len; i++) {
        IrFunction *function = program->functions->pdata[i];
        Weight *weight = &weights[i];
        for (guint k = 0; k < function->blocks->len; k++) {
            const GArray *block = function->blocks->pdata[k];
            for (guint n = 0; n < block->len; n++)
                weight->size += size_of(program, ir_instruction(block, n), weights);
        }
        function->is_inlined = weight->calls <= 1 || (weight->calls - 1) * weight->size <= most_growth;
    }
}
