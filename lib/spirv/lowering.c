#include "spirv/lowering.h"

#include <string.h>

// Scalar operations and words of constants. The largest public shaders have about a twentieth of it.
#define MAX_WORK ((size_t)8 << 20)

void lowering_fail(Lowering *lowering, const char *format, ...) {
    if (lowering->has_failed) return;
    lowering->has_failed = true;
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    error_set(lowering->error, STATUS_BUILD, "%s", message);
}

void lowering_fail_damaged(Lowering *lowering) {
    lowering_fail(lowering, "its SPIR-V is damaged; compile it again");
}

bool lowering_spend(Lowering *lowering, size_t words) {
    lowering->work += words;
    if (lowering->work > MAX_WORK)
        lowering_fail(lowering, "it has over %zu million operations and constants; use loops, or a texture",
                      MAX_WORK >> 20);
    return !lowering->has_failed;
}

void add_instruction(Lowering *lowering, IrInstruction instruction) {
    if (!lowering->block) lowering_fail_damaged(lowering);
    if (lowering->block && lowering_spend(lowering, 1))
        ir_append(lowering->program, lowering->block, instruction);
}

void add_move(Lowering *lowering, IrId to, IrId from) {
    add_instruction(lowering, (IrInstruction){IR_MOVE, .result_count = 1, .results = &to, .operand_count = 1,
                                              .operands = &from});
}

IrId new_local(Lowering *lowering, IrType type) {
    return ir_add_value(lowering->program, (IrValue){.type = type, .place = IR_LOCAL});
}

IrId float_constant(Lowering *lowering, float number) {
    uint32_t bits = 0;
    memcpy(&bits, &number, sizeof bits);
    return ir_constant(lowering->program, IR_FLOAT, bits);
}

IrId int_constant(Lowering *lowering, uint32_t number) {
    return ir_constant(lowering->program, IR_INT, number);
}

IrId compute_all(Lowering *lowering, IrType type, const char *name, const IrId operands[4]) {
    IrId result = new_local(lowering, type);
    guint count = 0;
    while (count < 4 && operands[count]) count++;
    add_instruction(lowering, (IrInstruction){IR_COMPUTE, name, .result_count = 1, .results = &result,
                                              .operand_count = count, .operands = (IrId *)operands});
    return result;
}

Value new_value(Lowering *lowering, guint count) {
    if (count > MAX_SPLIT_WORDS) lowering_fail_damaged(lowering);
    count = MIN(count, MAX_SPLIT_WORDS);
    return (Value){.count = count, .parts = ir_list(lowering->program, NULL, count)};
}

Value scalar_value(Lowering *lowering, IrId scalar) {
    return (Value){.count = 1, .parts = ir_list(lowering->program, &scalar, 1)};
}

Value value_of(Lowering *lowering, uint32_t id) {
    Value value = lowered(lowering, id)->value;
    if (value.count > 0) return value;
    lowering_fail_damaged(lowering);
    return scalar_value(lowering, int_constant(lowering, 0));
}

IrId part_of(Lowering *lowering, Value value, guint index) {
    if (value.count == 1) index = 0;
    if (value.parts && index < value.count) return value.parts[index];
    lowering_fail_damaged(lowering);
    return int_constant(lowering, 0);
}

Value slice_of(Lowering *lowering, Value value, guint first, guint count) {
    Value slice = new_value(lowering, count);
    for (guint i = 0; i < slice.count; i++) slice.parts[i] = part_of(lowering, value, first + i);
    return slice;
}
