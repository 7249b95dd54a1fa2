#include "widen/widening.h"

// In scalar operations, with all calls inlined. The driver needs about a minute for so many.
#define MAX_WORK 200000

void refuse(Widening *widening, const char *format, ...) {
    if (widening->has_refused) return;
    widening->has_refused = true;
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *reason = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    error_set(widening->error, STATUS_BUILD, "%s", reason);
}

void refuse_instruction(Widening *widening, const Instruction *instruction) {
    refuse(widening, "it uses something that lanes lack (SPIR-V's instruction %u)", instruction->opcode);
}

void append(Widening *widening, IrInstruction instruction) {
    if (++widening->work > MAX_WORK)
        refuse(widening, "it has over %d operations once its calls are inlined", MAX_WORK);
    if (!widening->has_refused) ir_append(widening->program, widening->block, instruction);
}

IrId new_variable(Widening *widening, IrType type) {
    return ir_add_value(widening->program, (IrValue){.type = type, .place = IR_LOCAL});
}

IrId whole_number(Widening *widening, IrType type, uint64_t number) {
    return ir_constant(widening->program, type, type >= IR_LONG ? number : (uint32_t)number);
}

const char *kept_text(Widening *widening, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return g_string_chunk_insert_const(widening->program->names, text);
}

IrId add_formula(Widening *widening, IrType type, guint cost, const char *text, const IrId operands[3]) {
    IrId result = new_variable(widening, type);
    guint count = 0;
    while (count < 3 && operands[count]) count++;
    append(widening, (IrInstruction){IR_FORMULA, text, cost, .result_count = 1, .results = &result,
                                     .operand_count = count, .operands = (IrId *)operands});
    return result;
}

IrId choose(Widening *widening, IrId condition, IrId if_true, IrId if_false) {
    IrId result = new_variable(widening, ir_value(widening->program, if_true)->type);
    IrId operands[] = {condition, if_true, if_false};
    append(widening, (IrInstruction){IR_COMPUTE, "?", .result_count = 1, .results = &result,
                                     .operand_count = 3, .operands = operands});
    return result;
}

const Held *held_of(Widening *widening, uint32_t id) {
    Held *held = &widening->held[module_id(widening->module, id)];
    if (held->is_known) return held;
    // Known at once, so that a constant that holds itself ends the search.
    held->is_known = true;
    *held = widen_global(widening, definition_of(widening, id));
    held->is_known = true;
    return held;
}

Shape shape_of_type(Widening *widening, uint32_t type) {
    Shape shape = facts_of(widening->layouts, type)->shape;
    if (shape.count > 0) return shape;
    refuse(widening, "it computes with a type that lanes lack, such as half");
    return (Shape){IR_INT, 4, 1};
}

Shape operand_shape(Widening *widening, const Instruction *instruction, guint index) {
    return shape_of_type(widening, definition_of(widening, operand_of(instruction, index))->type);
}

Parts parts_of(Widening *widening, uint32_t id) {
    const Held *held = held_of(widening, id);
    if (is_pointer_type(widening, definition_of(widening, id)->type))
        return (Parts){1, {address_of(widening, held->place)}};
    if (held->parts.count > 0) return held->parts;
    refuse(widening, "it computes with a type that lanes lack, such as half");
    return (Parts){1, {whole_number(widening, IR_INT, 0)}};
}
