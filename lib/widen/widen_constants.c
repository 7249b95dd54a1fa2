// Constants, and the tables in constant memory.
#include "widen/widening.h"

#include "base/tiles.h"

#include <string.h>

#define MAX_TABLE_BYTES ((uint64_t)4 * MODULE_MAX_WORDS)

static uint64_t bits_of(const Instruction *constant) {
    if (constant->opcode == SpvOpConstantTrue) return 1;
    if (constant->opcode != SpvOpConstant) return 0;
    return operand_of(constant, 0) | (uint64_t)operand_of(constant, 1) << 32;
}

static bool is_zeros(const Instruction *constant) {
    return constant->opcode == SpvOpConstantNull || constant->opcode == SpvOpUndef;
}

// `room` is the bytes that are left of the table.
static void fill_table(Widening *widening, const Instruction *constant, uint8_t *bytes, uint64_t room) {
    uint64_t size = facts_of(widening->layouts, constant->type)->bytes;
    uint64_t bits = bits_of(constant);
    if (is_zeros(constant)) return;
    if (constant->opcode == SpvOpConstant && size <= MIN(room, sizeof bits))
        memcpy(bytes, &bits, size);
    else if (constant->opcode != SpvOpConstantComposite)
        refuse(widening, "it has a constant that holds a pointer");
    for (guint i = 0; constant->opcode == SpvOpConstantComposite && i < constant->operand_count; i++) {
        uint64_t offset = 0;
        layout_part(widening->layouts, constant->type, i, &offset);
        // A part is defined before its whole, so this ends.
        const Instruction *part = definition_of(widening, constant->operands[i]);
        if (offset < room && part->opcode != SpvOpNop && part < constant)
            fill_table(widening, part, bytes + offset, room - offset);
    }
}

static Place place_of_variable(Widening *widening, const Instruction *variable) {
    SpvStorageClass class = operand_of(variable, 0);
    uint64_t bytes =
        facts_of(widening->layouts, operand_of(definition_of(widening, variable->type), 1))->bytes;
    if (class == SpvStorageClassWorkgroup) refuse(widening, "it uses local memory");
    if (class != SpvStorageClassUniformConstant || !operand_of(variable, 1))
        refuse(widening, "it uses a variable of the whole program");
    if (bytes > MAX_TABLE_BYTES) refuse(widening, "it has a constant of over %d numbers", MODULE_MAX_WORDS);
    if (widening->has_refused) return (Place){.is_private = true};
    guint words = (guint)MAX((bytes + 3) / 4, 1);
    IrValue table = {IR_ARRAY, IR_CONSTANT, .words = words, .table = g_new0(uint32_t, words)};
    fill_table(widening, definition_of(widening, operand_of(variable, 1)), (uint8_t *)table.table, bytes);
    return (Place){.array = ir_add_value(widening->program, table)};
}

static IrId sampler_number(Widening *widening, const Instruction *sampler) {
    uint32_t filter = operand_of(sampler, 2) == SpvSamplerFilterModeLinear ? SAMPLER_LINEAR : 0;
    return whole_number(widening, IR_INT,
                        operand_of(sampler, 0) | (operand_of(sampler, 1) ? SAMPLER_NORMALIZED : 0) | filter);
}

static Held constant_value(Widening *widening, const Instruction *constant) {
    if (is_private_pointer(widening, constant->type)) return (Held){.place.is_private = true};
    Shape shape = shape_of_type(widening, constant->type);
    Parts parts = {.count = shape.count};
    for (guint i = 0; i < shape.count; i++) {
        bool has_parts = constant->opcode == SpvOpConstantComposite;
        const Instruction *part = has_parts ? definition_of(widening, operand_of(constant, i)) : constant;
        if (part->opcode == SpvOpSpecConstantOp) refuse_instruction(widening, part);
        uint64_t kept = shape.bytes < 8 ? ((uint64_t)1 << 8 * shape.bytes) - 1 : UINT64_MAX;
        parts.at[i] = ir_constant(widening->program, shape.type, bits_of(part) & kept);
    }
    return held_from_parts(widening, constant->type, parts);
}

// Such an operation is on a table's place, and adds no code.
static Held constant_operation(Widening *widening, const Instruction *constant) {
    Instruction inner = {operand_of(constant, 0), constant->type, constant->id, constant->operands + 1,
                         MAX(constant->operand_count, 1) - 1};
    size_t work = widening->work;
    Held held = widen_instruction(widening, &inner);
    if (widening->work != work) refuse_instruction(widening, constant);
    return held;
}

Held widen_global(Widening *widening, const Instruction *definition) {
    if (definition->opcode == SpvOpVariable && operand_of(definition, 0) != SpvStorageClassFunction)
        return (Held){.place = place_of_variable(widening, definition)};
    if (definition->opcode == SpvOpConstantSampler)
        return (Held){.sampler = sampler_number(widening, definition)};
    if (definition->opcode == SpvOpSpecConstantOp) return constant_operation(widening, definition);
    if (is_zeros(definition) || module_is_constant(widening->module, definition->id))
        return constant_value(widening, definition);
    refuse(widening, "a goto jumps past a value that is needed later");
    return (Held){.place.is_private = true};
}
