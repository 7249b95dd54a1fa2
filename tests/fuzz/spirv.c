// A module is refused with a message, or becomes a program that keeps the promises of spirv/ir.h, before and
// after it is simplified, and can be written in every form.
#include "spirv/emit.h"
#include "spirv/from_spirv.h"
#include "spirv/inlining.h"
#include "spirv/simplify.h"

#include <string.h>

static const IrInstruction *last_of(const GArray *block) {
    g_assert(block->len > 0);
    return ir_instruction(block, block->len - 1);
}

static void check_call(const IrProgram *program, const IrInstruction *call, guint caller) {
    g_assert(call->number < caller);
    const IrFunction *callee = program->functions->pdata[call->number];
    g_assert(call->operand_count == callee->inputs->len);
    g_assert(call->result_count == last_of(callee->blocks->pdata[callee->blocks->len - 1])->operand_count);
}

// An index that is not constant is clamped when the program runs.
static void check_element(const IrProgram *program, const IrId array_and_index[2], guint words) {
    const IrValue *array = ir_value(program, array_and_index[0]);
    const IrValue *index = ir_value(program, array_and_index[1]);
    g_assert(array->type == IR_ARRAY && words <= array->words);
    g_assert(index->place != IR_CONSTANT || index->bits <= array->words - words);
}

static void check_instruction(const IrProgram *program, const IrInstruction *instruction, guint function) {
    const IrId *operands = instruction->operands;
    for (guint i = 0; i < instruction->operand_count; i++) g_assert(operands[i] < program->values->len);
    for (guint i = 0; i < instruction->result_count; i++)
        g_assert(instruction->results[i] < program->values->len);
    if (instruction->kind == IR_CALL) check_call(program, instruction, function);
    if (instruction->kind == IR_LOAD || instruction->kind == IR_STORE) check_element(program, operands, 1);
    if (instruction->kind == IR_ZERO) g_assert(ir_value(program, operands[0])->type == IR_ARRAY);
    if (instruction->kind != IR_COPY) return;
    check_element(program, operands, instruction->number);
    check_element(program, operands + 2, instruction->number);
}

static void check_function(const IrProgram *program, guint index) {
    const GPtrArray *blocks = ((IrFunction *)program->functions->pdata[index])->blocks;
    for (guint i = 0; i < blocks->len; i++) {
        const GArray *block = blocks->pdata[i];
        const IrInstruction *end = last_of(block);
        g_assert((end->kind == IR_RETURN) == (i + 1 == blocks->len));
        g_assert(end->targets[0] < blocks->len && end->targets[1] < blocks->len);
        for (guint k = 0; k < block->len; k++) {
            g_assert((ir_instruction(block, k)->kind >= IR_JUMP) == (k + 1 == block->len));
            check_instruction(program, ir_instruction(block, k), index);
        }
    }
}

static void check_program(const IrProgram *program) {
    for (guint i = 0; i < program->functions->len; i++) check_function(program, i);
}

// None of the module's own bytes, which its names may hold, can open a comment, a string or a directive.
static void check_text(const IrProgram *program, Form form) {
    g_autoptr(GString) text = g_string_new(NULL);
    ir_emit(program, "toy", form, text);
    g_assert(strstr(text->str, "toy_entry("));
    g_assert(strspn(text->str, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_ \n(){}[],;:?.+-*<>=!&|^~") ==
             text->len);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    g_autofree void *words = g_memdup2(data, size);
    Error error = {0};
    g_autoptr(IrProgram) program =
        spirv_lower((Span){words, size}, &(LowerOptions){.has_no_neighbours = size % 4 == 1}, &error);
    if (!program) {
        g_assert(error.status == STATUS_BUILD && strchr(error.message, ';'));
        return 0;
    }
    check_program(program);
    ir_simplify(program);
    ir_choose_inlining(program, size % 64);
    check_program(program);
    check_text(program, FORM_PLAIN);
    check_text(program, FORM_SHUFFLES);
    check_text(program, FORM_LANES);
    return 0;
}
