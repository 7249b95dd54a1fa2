// The components of vectors.
#include "widen/widening.h"

static IrId is_number(Widening *widening, IrId index, guint number) {
    return FORMULA(widening, IR_BOOL, "rc_convert#(uint, $0) == $1", index,
                   whole_number(widening, IR_INT, number));
}

static Parts extract_at(Widening *widening, const Instruction *instruction) {
    Parts vector = operand_parts(widening, instruction, 0);
    IrId index = operand_parts(widening, instruction, 1).at[0];
    IrId result = vector.at[MAX(vector.count, 1) - 1];
    for (guint i = 0; i + 1 < vector.count; i++)
        result = choose(widening, is_number(widening, index, i), vector.at[i], result);
    return (Parts){1, {result}};
}

static Parts insert_at(Widening *widening, const Instruction *instruction) {
    Parts vector = operand_parts(widening, instruction, 0);
    IrId part = operand_parts(widening, instruction, 1).at[0];
    IrId index = operand_parts(widening, instruction, 2).at[0];
    for (guint i = 0; i < vector.count; i++)
        vector.at[i] = choose(widening, is_number(widening, index, i), part, vector.at[i]);
    return vector;
}

static Parts shuffle(Widening *widening, const Instruction *instruction) {
    Parts first = operand_parts(widening, instruction, 0);
    Parts second = operand_parts(widening, instruction, 1);
    Shape shape = shape_of_type(widening, instruction->type);
    Parts result = {.count = shape.count};
    for (guint i = 0; i < result.count; i++) {
        uint32_t index = operand_of(instruction, 2 + i);
        result.at[i] = index < first.count ? first.at[index] : part_at(&second, index - first.count);
        if (index == UINT32_MAX) result.at[i] = whole_number(widening, shape.type, 0);
    }
    return result;
}

static Parts construct(Widening *widening, const Instruction *instruction) {
    guint count = shape_of_type(widening, instruction->type).count;
    Parts result = {0};
    for (guint i = 0; i < instruction->operand_count; i++) {
        Parts parts = operand_parts(widening, instruction, i);
        for (guint k = 0; k < parts.count && result.count < count; k++)
            result.at[result.count++] = parts.at[k];
    }
    return result;
}

static Parts any_or_all(Widening *widening, const Instruction *instruction) {
    Parts vector = operand_parts(widening, instruction, 0);
    IrId result = vector.at[0];
    for (guint i = 1; i < vector.count; i++)
        result = FORMULA(widening, IR_BOOL, instruction->opcode == SpvOpAny ? "$0 | $1" : "$0 & $1", result,
                         vector.at[i]);
    return (Parts){1, {result}};
}

static Parts select_each(Widening *widening, const Instruction *instruction) {
    Parts condition = operand_parts(widening, instruction, 0);
    Parts result = operand_parts(widening, instruction, 1);
    Parts other = operand_parts(widening, instruction, 2);
    for (guint i = 0; i < result.count; i++)
        result.at[i] = choose(widening, part_at(&condition, i), result.at[i], part_at(&other, i));
    return result;
}

bool widen_vectors(Widening *widening, const Instruction *instruction, Parts *result) {
    Parts other = {0};
    switch (instruction->opcode) {
    case SpvOpCompositeExtract:
        other = operand_parts(widening, instruction, 0);
        *result = (Parts){1, {part_at(&other, operand_of(instruction, 1))}};
        break;
    case SpvOpCompositeInsert:
        *result = operand_parts(widening, instruction, 1);
        result->at[operand_of(instruction, 2) % result->count] =
            operand_parts(widening, instruction, 0).at[0];
        break;
    case SpvOpDot:
        *result = operand_parts(widening, instruction, 0);
        other = operand_parts(widening, instruction, 1);
        *result = (Parts){
            1, {sum_of_products(widening, shape_of_type(widening, instruction->type).type, result, &other)}};
        break;
    case SpvOpVectorExtractDynamic: *result = extract_at(widening, instruction); break;
    case SpvOpVectorInsertDynamic: *result = insert_at(widening, instruction); break;
    case SpvOpVectorShuffle: *result = shuffle(widening, instruction); break;
    case SpvOpCompositeConstruct: *result = construct(widening, instruction); break;
    case SpvOpAny:
    case SpvOpAll: *result = any_or_all(widening, instruction); break;
    case SpvOpSelect: *result = select_each(widening, instruction); break;
    default: return false;
    }
    return true;
}
