#include "lanes/prune.h"

static bool is_needed(const IrProgram *program, const IrInstruction *instruction, const bool *is_read) {
    for (guint i = 0; i < instruction->result_count; i++)
        if (is_read[instruction->results[i]] ||
            ir_value(program, instruction->results[i])->place == IR_GLOBAL)
            return true;
    return !ir_is_pure(instruction);
}

// Returns whether it found more.
static bool mark_reads(const IrProgram *program, const GArray *block, bool *is_read) {
    bool has_grown = false;
    for (guint i = block->len; i-- > 0;) {
        const IrInstruction *instruction = ir_instruction(block, i);
        if (!is_needed(program, instruction, is_read)) continue;
        for (guint k = 0; k < instruction->operand_count; k++) {
            has_grown |= !is_read[instruction->operands[k]];
            is_read[instruction->operands[k]] = true;
        }
    }
    return has_grown;
}

void prune_unused(const IrProgram *program, IrFunction *function) {
    g_autofree bool *is_read = g_new0(bool, program->values->len);
    for (bool has_grown = true; has_grown;) {
        has_grown = false;
        for (guint i = function->blocks->len; i-- > 0;)
            has_grown |= mark_reads(program, function->blocks->pdata[i], is_read);
    }
    for (guint i = 0; i < function->blocks->len; i++) {
        GArray *block = function->blocks->pdata[i];
        guint kept = 0;
        FOR_EACH_INSTRUCTION (instruction, block)
            if (is_needed(program, instruction, is_read)) *ir_instruction(block, kept++) = *instruction;
        g_array_set_size(block, kept);
    }
}
