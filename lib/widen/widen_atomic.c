// Atomics, which run for one lane at a time, and what else work-items agree by.
#include "widen/widening.h"

#define VALUE_OPERAND 3

// clang-format off
static const char *const functions[] = {
    [SpvOpAtomicIIncrement] = "inc", [SpvOpAtomicIDecrement] = "dec", [SpvOpAtomicIAdd] = "add",
    [SpvOpAtomicISub] = "sub", [SpvOpAtomicSMin] = "min", [SpvOpAtomicUMin] = "min", [SpvOpAtomicSMax] = "max",
    [SpvOpAtomicUMax] = "max", [SpvOpAtomicAnd] = "and", [SpvOpAtomicOr] = "or", [SpvOpAtomicXor] = "xor",
};
// clang-format on

static Parts change_atomically(Widening *widening, const Instruction *atomic) {
    Shape shape = shape_of_type(widening, atomic->type);
    const char *type =
        shape_type_name(shape, atomic->opcode == SpvOpAtomicSMin || atomic->opcode == SpvOpAtomicSMax);
    bool has_value = atomic->operand_count > VALUE_OPERAND;
    IrId operands[] = {operand_parts(widening, atomic, 0).at[0],
                       has_value ? operand_parts(widening, atomic, VALUE_OPERAND).at[0] : 0};
    const char *text =
        kept_text(widening, "%s_%s((volatile global %s *)$0%s)", shape.type == IR_LONG ? "atom" : "atomic",
                  functions[atomic->opcode], type, has_value ? kept_text(widening, ", (%s)$1", type) : "");
    Parts old = {1, {new_variable(widening, shape.type)}};
    append(widening, (IrInstruction){IR_LANE_ACTION, text, .result_count = 1, .results = old.at,
                                     .operand_count = 1U + has_value, .operands = operands});
    return old;
}

bool widen_atomic(Widening *widening, const Instruction *instruction, Parts *result) {
    SpvOp opcode = instruction->opcode;
    if (opcode < G_N_ELEMENTS(functions) && functions[opcode])
        *result = change_atomically(widening, instruction);
    else if (opcode >= SpvOpAtomicLoad && opcode <= SpvOpAtomicCompareExchangeWeak)
        refuse(widening, "it exchanges values atomically, by which one lane could wait for another");
    else if (opcode == SpvOpControlBarrier)
        refuse(widening, "it has a barrier");
    else if (opcode == SpvOpMemoryBarrier)
        append(widening, (IrInstruction){IR_LANE_ACTION, .name = "mem_fence(CLK_GLOBAL_MEM_FENCE)"});
    else
        return false;
    return true;
}
