// Products of vectors and matrices. A matrix holds its columns one after another.
#include "spirv/lowering.h"

Value compute_each(Lowering *lowering, IrType type, const char *name, guint count, const Value operands[4]) {
    Value result = new_value(lowering, count);
    for (guint i = 0; i < result.count; i++) {
        IrId parts[4] = {0};
        for (guint k = 0; k < 4 && operands[k].count > 0; k++) parts[k] = part_of(lowering, operands[k], i);
        result.parts[i] = compute_all(lowering, type, name, parts);
    }
    return result;
}

IrId dot_product(Lowering *lowering, Value a, Value b) {
    IrId sum = REAL(lowering, "*", part_of(lowering, a, 0), part_of(lowering, b, 0));
    for (guint i = 1; i < MIN(a.count, 4); i++) {
        IrId product = REAL(lowering, "*", part_of(lowering, a, i), part_of(lowering, b, i));
        sum = REAL(lowering, "+", sum, product);
    }
    return sum;
}

static Value transposed(Lowering *lowering, Value matrix, guint rows) {
    guint columns = matrix.count / rows;
    Value result = new_value(lowering, columns * rows);
    for (guint i = 0; i < result.count; i++)
        result.parts[i] = part_of(lowering, matrix, i % columns * rows + i / columns);
    return result;
}

// `inner` is the number of the left one's columns, and of the right one's rows.
static Value multiply(Lowering *lowering, Value left, Value right, guint inner) {
    guint rows = MAX(left.count / inner, 1);
    Value left_rows = transposed(lowering, left, rows);
    Value result = new_value(lowering, MIN(rows, 4) * MIN(right.count / inner, 4));
    for (guint i = 0; i < result.count; i++)
        result.parts[i] = dot_product(lowering, slice_of(lowering, left_rows, i % rows * inner, inner),
                                      slice_of(lowering, right, i / rows * inner, inner));
    return result;
}

// The determinant of what is left without one column and one row.
static IrId minor(Lowering *lowering, Value matrix, guint side, guint column, guint row) {
    Value rest = new_value(lowering, (side - 1) * (side - 1));
    for (guint i = 0, filled = 0; i < side * side; i++)
        if (i / side != column && i % side != row) rest.parts[filled++] = part_of(lowering, matrix, i);
    return determinant(lowering, rest, side - 1);
}

IrId determinant(Lowering *lowering, Value matrix, guint side) {
    if (side == 1) return part_of(lowering, matrix, 0);
    IrId sum = 0;
    for (guint row = 0; row < side; row++) {
        IrId term =
            REAL(lowering, "*", part_of(lowering, matrix, row), minor(lowering, matrix, side, 0, row));
        sum = row == 0 ? term : REAL(lowering, row % 2 ? "-" : "+", sum, term);
    }
    return sum;
}

Value inverse(Lowering *lowering, Value matrix, guint side) {
    IrId scale = REAL(lowering, "divide", float_constant(lowering, 1), determinant(lowering, matrix, side));
    IrId negated = REAL(lowering, "-", scale);
    Value result = new_value(lowering, side * side);
    for (guint i = 0; i < result.count; i++) {
        guint column = i / side;
        guint row = i % side;
        result.parts[i] = REAL(lowering, "*", minor(lowering, matrix, side, row, column),
                               (row + column) % 2 ? negated : scale);
    }
    return result;
}

bool lower_linear(Lowering *lowering, const Instruction *instruction, Value *result) {
    SpvOp opcode = instruction->opcode;
    if (opcode != SpvOpTranspose && (opcode < SpvOpVectorTimesMatrix || opcode > SpvOpDot)) return false;
    Value first = operand_value(lowering, instruction, 0);
    // The columns of a matrix, or the components of a vector.
    guint length = CLAMP(module_type_of(lowering->module, operand_of(instruction, 0))->length, 1, 4);
    if (opcode == SpvOpTranspose)
        *result = transposed(lowering, first, MAX(first.count / length, 1));
    else
        *result = multiply(lowering, first, operand_value(lowering, instruction, 1),
                           opcode == SpvOpOuterProduct ? 1 : length);
    return true;
}
