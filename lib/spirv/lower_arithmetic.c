// The operations that work on each component alone, and derivatives.
#include "spirv/lowering.h"

// clang-format off
static const char *const operations[] = {
    [SpvOpFNegate] = "-", [SpvOpFAdd] = "+", [SpvOpFSub] = "-", [SpvOpFMul] = "*", [SpvOpFDiv] = "divide",
    [SpvOpFMod] = "mod", [SpvOpVectorTimesScalar] = "*", [SpvOpMatrixTimesScalar] = "*",

    [SpvOpSNegate] = "-", [SpvOpIAdd] = "+", [SpvOpISub] = "-", [SpvOpIMul] = "*",
    [SpvOpUDiv] = "quotient", [SpvOpSDiv] = "signed_quotient", [SpvOpUMod] = "remainder",
    [SpvOpSRem] = "signed_remainder", [SpvOpSMod] = "signed_modulo",

    [SpvOpNot] = "~", [SpvOpBitwiseAnd] = "&", [SpvOpBitwiseOr] = "|", [SpvOpBitwiseXor] = "^",
    [SpvOpShiftLeftLogical] = "<<", [SpvOpShiftRightLogical] = ">>",
    [SpvOpShiftRightArithmetic] = "signed_shift", [SpvOpBitCount] = "count_bits",
    [SpvOpBitReverse] = "reverse_bits", [SpvOpBitFieldUExtract] = "bit_field",
    [SpvOpBitFieldSExtract] = "signed_bit_field", [SpvOpBitFieldInsert] = "with_bit_field",

    [SpvOpLogicalNot] = "!", [SpvOpLogicalAnd] = "&", [SpvOpLogicalOr] = "|",
    [SpvOpLogicalEqual] = "==", [SpvOpLogicalNotEqual] = "!=", [SpvOpSelect] = "?",

    [SpvOpIEqual] = "==", [SpvOpINotEqual] = "!=",
    [SpvOpULessThan] = "<", [SpvOpULessThanEqual] = "<=",
    [SpvOpUGreaterThan] = ">", [SpvOpUGreaterThanEqual] = ">=",
    [SpvOpSLessThan] = "signed_less", [SpvOpSLessThanEqual] = "signed_at_most",
    [SpvOpSGreaterThan] = "signed_greater", [SpvOpSGreaterThanEqual] = "signed_at_least",

    [SpvOpFOrdEqual] = "==", [SpvOpFOrdNotEqual] = "!=", [SpvOpFUnordNotEqual] = "!=",
    [SpvOpFOrdLessThan] = "<", [SpvOpFOrdLessThanEqual] = "<=",
    [SpvOpFOrdGreaterThan] = ">", [SpvOpFOrdGreaterThanEqual] = ">=",
    [SpvOpIsNan] = "is_nan", [SpvOpIsInf] = "is_infinite",

    [SpvOpConvertFToU] = "to_unsigned", [SpvOpConvertFToS] = "to_signed",
    [SpvOpConvertUToF] = "from_unsigned", [SpvOpConvertSToF] = "from_signed",
};
// clang-format on

static Value lower_bitcast(Lowering *lowering, const Instruction *instruction, IrType type) {
    Value value = operand_value(lowering, instruction, 0);
    if (ir_value(lowering->program, part_of(lowering, value, 0))->type == type) return value;
    return compute_each(lowering, type, type == IR_FLOAT ? "from_bits" : "to_bits", value.count,
                        (Value[4]){value});
}

static Value lower_any_or_all(Lowering *lowering, const Instruction *instruction) {
    Value vector = operand_value(lowering, instruction, 0);
    IrId result = part_of(lowering, vector, 0);
    for (guint i = 1; i < MIN(vector.count, 4); i++)
        result = COMPUTE(lowering, IR_BOOL, instruction->opcode == SpvOpAny ? "|" : "&", result,
                         part_of(lowering, vector, i));
    return scalar_value(lowering, result);
}

Value derivative(Lowering *lowering, const char *name, Value value) {
    Value result = new_value(lowering, value.count);
    for (guint i = 0; i < result.count; i++) {
        IrId operand = part_of(lowering, value, i);
        result.parts[i] = float_constant(lowering, 0);
        if (lowering->options->has_no_neighbours) continue;
        result.parts[i] = new_local(lowering, IR_FLOAT);
        add_instruction(lowering,
                        (IrInstruction){IR_DERIVATIVE, name, .result_count = 1, .results = &result.parts[i],
                                        .operand_count = 1, .operands = &operand});
    }
    return result;
}

// The opcodes come in threes: along x, along y, and the width.
static Value lower_derivative(Lowering *lowering, const Instruction *instruction) {
    Value value = operand_value(lowering, instruction, 0);
    guint which = (instruction->opcode - SpvOpDPdx) % 3;
    bool is_coarse = instruction->opcode >= SpvOpDPdxCoarse;
    const char *along_x = is_coarse ? "coarse_dx" : "dx";
    const char *along_y = is_coarse ? "coarse_dy" : "dy";
    if (which < 2) return derivative(lowering, which == 0 ? along_x : along_y, value);
    Value across = EACH_REAL(lowering, "abs", value.count, derivative(lowering, along_x, value));
    Value up = EACH_REAL(lowering, "abs", value.count, derivative(lowering, along_y, value));
    return EACH_REAL(lowering, "+", value.count, across, up);
}

bool lower_arithmetic(Lowering *lowering, const Instruction *instruction, Value *result) {
    SpvOp opcode = instruction->opcode;
    const ModuleType *type = result_type(lowering, instruction);
    IrType scalar = module_word_type(lowering->module, type, 0);
    if (opcode < G_N_ELEMENTS(operations) && operations[opcode]) {
        Value operands[4] = {0};
        for (guint i = 0; i < CLAMP(instruction->operand_count, 1, 4); i++)
            operands[i] = operand_value(lowering, instruction, i);
        *result = compute_each(lowering, scalar, operations[opcode], type->words, operands);
    } else if (opcode == SpvOpBitcast) {
        *result = lower_bitcast(lowering, instruction, scalar);
    } else if (opcode == SpvOpAny || opcode == SpvOpAll) {
        *result = lower_any_or_all(lowering, instruction);
    } else if (opcode >= SpvOpDPdx && opcode <= SpvOpFwidthCoarse) {
        *result = lower_derivative(lowering, instruction);
    } else {
        return false;
    }
    return true;
}
