#include "lanes/spinning.h"

#include "lanes/flow.h"

// Returns whether it found more.
static bool follow_atomics(const GArray *block, bool *is_from_atomic) {
    bool has_grown = false;
    FOR_EACH_INSTRUCTION (instruction, block) {
        bool depends = instruction->kind == IR_LANE_ACTION && g_str_has_prefix(instruction->name, "atom");
        for (guint k = 0; k < instruction->operand_count; k++)
            depends |= is_from_atomic[instruction->operands[k]];
        for (guint k = 0; depends && k < instruction->result_count; k++) {
            has_grown |= !is_from_atomic[instruction->results[k]];
            is_from_atomic[instruction->results[k]] = true;
        }
    }
    return has_grown;
}

bool may_spin(const IrProgram *program, const IrFunction *function) {
    g_autofree bool *is_from_atomic = g_new0(bool, program->values->len);
    for (bool has_grown = true; has_grown;) {
        has_grown = false;
        for (guint i = 0; i < function->blocks->len; i++)
            has_grown |= follow_atomics(function->blocks->pdata[i], is_from_atomic);
    }
    g_autofree guint *loop_ends = find_loop_ends(function);
    for (guint i = 0; i < function->blocks->len; i++) {
        const IrInstruction *end = end_of(function, i);
        if (end->kind == IR_BRANCH && is_from_atomic[end->operands[0]] &&
            MAX(end->targets[0], end->targets[1]) > loop_ends[i])
            return true;
    }
    return false;
}
