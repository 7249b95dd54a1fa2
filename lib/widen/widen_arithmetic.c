// The operations that work on each component alone.
#include "widen/widening.h"

#include <string.h>

// clang-format off
static const char *const simple[] = {
    [SpvOpFNegate] = "-$0", [SpvOpFAdd] = "$0 + $1", [SpvOpFSub] = "$0 - $1", [SpvOpFMul] = "$0 * $1",
    [SpvOpVectorTimesScalar] = "$0 * $1",
    [SpvOpSNegate] = "-$0", [SpvOpIAdd] = "$0 + $1", [SpvOpISub] = "$0 - $1", [SpvOpIMul] = "$0 * $1",

    [SpvOpNot] = "~$0", [SpvOpBitwiseAnd] = "$0 & $1", [SpvOpBitwiseOr] = "$0 | $1", [SpvOpBitwiseXor] = "$0 ^ $1",
    [SpvOpShiftLeftLogical] = "$0 << $1", [SpvOpShiftRightLogical] = "$0 >> $1",
    [SpvOpShiftRightArithmetic] = "@0 >> @1",

    [SpvOpLogicalNot] = "!$0", [SpvOpLogicalAnd] = "$0 & $1", [SpvOpLogicalOr] = "$0 | $1",
    [SpvOpLogicalEqual] = "$0 == $1", [SpvOpLogicalNotEqual] = "$0 != $1",

    [SpvOpIEqual] = "$0 == $1", [SpvOpINotEqual] = "$0 != $1",
    [SpvOpULessThan] = "$0 < $1", [SpvOpULessThanEqual] = "$0 <= $1",
    [SpvOpUGreaterThan] = "$0 > $1", [SpvOpUGreaterThanEqual] = "$0 >= $1",
    [SpvOpSLessThan] = "@0 < @1", [SpvOpSLessThanEqual] = "@0 <= @1",
    [SpvOpSGreaterThan] = "@0 > @1", [SpvOpSGreaterThanEqual] = "@0 >= @1",

    [SpvOpFOrdEqual] = "$0 == $1", [SpvOpFUnordNotEqual] = "$0 != $1",
    [SpvOpFOrdLessThan] = "$0 < $1", [SpvOpFOrdLessThanEqual] = "$0 <= $1",
    [SpvOpFOrdGreaterThan] = "$0 > $1", [SpvOpFOrdGreaterThanEqual] = "$0 >= $1",
    [SpvOpFOrdNotEqual] = "($0 < $1) | ($0 > $1)", [SpvOpLessOrGreater] = "($0 < $1) | ($0 > $1)",
    [SpvOpOrdered] = "($0 == $0) & ($1 == $1)", [SpvOpUnordered] = "($0 != $0) | ($1 != $1)",
    [SpvOpIsNan] = "$0 != $0", [SpvOpIsInf] = "rc_abs($0) == INFINITY", [SpvOpIsFinite] = "rc_abs($0) < INFINITY",
};

static const char *const costly[] = {
    [SpvOpFDiv] = "$0 / $1", [SpvOpFRem] = "fmod($0, $1)", [SpvOpBitCount] = "popcount($0)",
    [SpvOpIsNormal] = "isnormal($0)", [SpvOpSignBitSet] = "signbit($0)",
};

// Those that can trap, as they are written for a divisor that cannot, and for any.
static const char *const divisions[][2] = {
    [SpvOpUDiv] = {"$0 / $1", "rc_whole_quotient($0, $1)"},
    [SpvOpUMod] = {"$0 % $1", "$0 - rc_whole_quotient($0, $1) * $1"},
    [SpvOpSDiv] = {"@0 / @1", "rc_whole_quotient(@0, @1)"},
    [SpvOpSRem] = {"@0 % @1", "$0 - rc_whole_quotient(@0, @1) * $1"},
};
// clang-format on

static const char *name_in_ir(Shape shape, bool is_signed) {
    shape.bytes = MAX(shape.bytes, 4);
    return shape_type_name(shape, is_signed);
}

// A call gets a narrow integer in its own type, and an operator gets it extended.
static void append_operand(GString *text, char mark, char number, Shape shape, bool is_in_call) {
    bool is_signed = mark == '@';
    bool is_extended = shape.bytes < 4 && !is_in_call;
    if (is_extended) g_string_append_printf(text, "rc_convert#(%s, ", name_in_ir(shape, is_signed));
    g_string_append_printf(text, "rc_convert#(%s, $%c)%s", shape_type_name(shape, is_signed), number,
                           is_extended ? ")" : "");
}

static const char *complete_formula(Widening *widening, const char *pattern, const Shape *operands,
                                    Shape result) {
    g_autoptr(GString) text = g_string_new(NULL);
    bool is_call = g_ascii_isalpha(*pattern) && !g_str_has_prefix(pattern, "rc_whole");
    for (const char *at = pattern; *at; at++) {
        bool is_marked = (*at == '@' || *at == '%') && g_ascii_isdigit(at[1]);
        if (is_marked) append_operand(text, at[0], at[1], operands[at[1] - '0'], is_call);
        if (!is_marked) g_string_append_c(text, *at);
        at += is_marked;
    }
    if (result.type == IR_INT && result.bytes < 4)
        return kept_text(widening, "rc_convert#(uint, rc_convert#(%s, %s))", shape_type_name(result, false),
                         text->str);
    bool is_whole = result.type != IR_FLOAT && result.type != IR_DOUBLE;
    bool has_other_type = strpbrk(pattern, "@(") || operands[0].bytes > MAX(result.bytes, 4);
    if (is_whole && has_other_type)
        return kept_text(widening, "rc_convert#(%s, %s)", name_in_ir(result, false), text->str);
    return kept_text(widening, "%s", text->str);
}

Parts apply_to_each(Widening *widening, const Instruction *instruction, guint first, Operation operation) {
    Shape shape = shape_of_type(widening, instruction->type);
    Parts operands[3] = {0};
    Shape shapes[3] = {0};
    for (guint i = 0; i < 3 && (first + i < instruction->operand_count); i++) {
        operands[i] = operand_parts(widening, instruction, first + i);
        shapes[i] = operand_shape(widening, instruction, first + i);
    }
    const char *text = complete_formula(widening, operation.text, shapes, shape);
    Parts result = {.count = shape.count};
    for (guint i = 0; i < shape.count; i++)
        result.at[i] = add_formula(
            widening, shape.type, operation.cost, text,
            (IrId[3]){part_at(&operands[0], i), part_at(&operands[1], i), part_at(&operands[2], i)});
    return result;
}

IrId sum_of_products(Widening *widening, IrType type, const Parts *a, const Parts *b) {
    IrId sum = FORMULA(widening, type, "$0 * $1", a->at[0], b->at[0]);
    for (guint i = 1; i < a->count; i++)
        sum = FORMULA(widening, type, "$0 * $1 + $2", a->at[i], part_at(b, i), sum);
    return sum;
}

static bool is_safe_divisor(Widening *widening, const Instruction *division) {
    Parts divisor = operand_parts(widening, division, 1);
    guint unused_bits = 64 - 8 * operand_shape(widening, division, 1).bytes;
    for (guint i = 0; i < divisor.count; i++) {
        const IrValue *value = ir_value(widening->program, divisor.at[i]);
        if (value->place != IR_CONSTANT || value->bits == 0 || value->bits == UINT64_MAX >> unused_bits)
            return false;
    }
    return true;
}

static bool is_conversion(SpvOp opcode) {
    return (opcode >= SpvOpConvertFToU && opcode <= SpvOpFConvert) ||
           (opcode >= SpvOpConvertPtrToU && opcode <= SpvOpConvertUToPtr);
}

static Parts convert(Widening *widening, const Instruction *instruction) {
    static const char *const roundings[] = {"", "_rte", "_rtz", "_rtp", "_rtn"};
    SpvOp opcode = instruction->opcode;
    const Facts *facts = facts_of(widening->layouts, instruction->id);
    bool from_signed = opcode == SpvOpConvertSToF || opcode == SpvOpSConvert || opcode == SpvOpSatConvertSToU;
    bool to_signed = opcode == SpvOpConvertFToS || opcode == SpvOpSConvert || opcode == SpvOpSatConvertUToS;
    bool saturates = facts->is_saturated || opcode == SpvOpSatConvertSToU || opcode == SpvOpSatConvertUToS;
    Shape shape = shape_of_type(widening, instruction->type);
    const char *type = shape_type_name(shape, to_signed);
    const char *operand = from_signed ? "@0" : "$0";
    // Straight to a narrow type, the compiler would assume that the float fits, and leave its other bits set.
    if ((opcode == SpvOpConvertFToU || opcode == SpvOpConvertFToS) && shape.bytes < 4 && !saturates)
        type = "int";
    if (!saturates && !facts->rounding)
        return apply_to_each(
            widening, instruction, 0,
            (Operation){kept_text(widening, "rc_convert#(%s, %s)", type, operand), COST_SIMPLE});
    const char *text = kept_text(widening, "convert_%s#%s%s(%s)", type, saturates ? "_sat" : "",
                                 roundings[facts->rounding], operand);
    return apply_to_each(widening, instruction, 0, (Operation){text, COST_CALL});
}

bool widen_arithmetic(Widening *widening, const Instruction *instruction, Parts *result) {
    SpvOp opcode = instruction->opcode;
    Operation operation = {0};
    if (opcode < G_N_ELEMENTS(simple) && simple[opcode]) operation = (Operation){simple[opcode], COST_SIMPLE};
    if (opcode < G_N_ELEMENTS(costly) && costly[opcode])
        operation = (Operation){costly[opcode], COST_SEVERAL};
    if (opcode < G_N_ELEMENTS(divisions) && divisions[opcode][0])
        operation = is_safe_divisor(widening, instruction) ? (Operation){divisions[opcode][0], COST_SEVERAL}
                                                           : (Operation){divisions[opcode][1], COST_CALL};
    if (operation.text)
        *result = apply_to_each(widening, instruction, 0, operation);
    else if (is_conversion(opcode))
        *result = convert(widening, instruction);
    else
        return false;
    return true;
}
