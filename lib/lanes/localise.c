#include "lanes/localise.h"

#include "lanes/flow.h"

static void mark_all(const IrId *ids, guint count, bool *marks) {
    for (guint i = 0; i < count; i++) marks[ids[i]] = true;
}

void localise_globals(IrProgram *program) {
    g_autofree bool *is_shared = g_new0(bool, program->values->len);
    for (guint i = 0; i + 1 < program->functions->len; i++) {
        const IrFunction *function = program->functions->pdata[i];
        for (guint k = 0; k < function->blocks->len; k++) {
            FOR_EACH_INSTRUCTION (instruction, (GArray *)function->blocks->pdata[k]) {
                mark_all(instruction->operands, instruction->operand_count, is_shared);
                mark_all(instruction->results, instruction->result_count, is_shared);
            }
        }
    }
    for (IrId id = 1; id < program->values->len; id++)
        if (ir_value(program, id)->place == IR_GLOBAL && !is_shared[id])
            ir_value(program, id)->place = IR_LOCAL;
}

static bool has_constant_place(const IrProgram *program, const IrInstruction *instruction) {
    if (instruction->kind != IR_LOAD && instruction->kind != IR_STORE) return false;
    const IrValue *index = ir_value(program, instruction->operands[1]);
    return index->place == IR_CONSTANT && index->bits < ir_value(program, instruction->operands[0])->words;
}

static void mark_arrays_in_memory(const IrProgram *program, const IrFunction *function, bool *marks) {
    mark_all((const IrId *)function->inputs->data, function->inputs->len, marks);
    for (guint i = 0; i < function->blocks->len; i++)
        FOR_EACH_INSTRUCTION (instruction, (GArray *)function->blocks->pdata[i])
            if (!has_constant_place(program, instruction))
                mark_all(instruction->operands, instruction->operand_count, marks);
}

// `first_words` has, for each array, the first of the integers that stand for it.
static void split_access(IrProgram *program, IrInstruction *access, IrId *first_words) {
    IrId array = access->operands[0];
    if (!first_words[array]) {
        first_words[array] = program->values->len;
        for (guint i = 0; i < ir_value(program, array)->words; i++)
            ir_add_value(program, (IrValue){.type = IR_INT, .place = IR_LOCAL});
    }
    IrId word = first_words[array] + (IrId)ir_value(program, access->operands[1])->bits;
    bool is_load = access->kind == IR_LOAD;
    IrId scalar = is_load ? access->results[0] : access->operands[2];
    IrType type = ir_value(program, scalar)->type;
    const char *from_word = type == IR_FLOAT ? "from_bits" : "is_set";
    *access = (IrInstruction){type == IR_INT ? IR_MOVE : IR_COMPUTE,
                              is_load ? from_word : "to_bits",
                              .result_count = 1,
                              .results = ir_list(program, is_load ? &scalar : &word, 1),
                              .operand_count = 1,
                              .operands = ir_list(program, is_load ? &word : &scalar, 1)};
}

void split_arrays(IrProgram *program) {
    g_autofree bool *is_in_memory = g_new0(bool, program->values->len);
    g_autofree IrId *first_words = g_new0(IrId, program->values->len);
    for (guint i = 0; i < program->functions->len; i++) {
        const IrFunction *function = program->functions->pdata[i];
        mark_arrays_in_memory(program, function, is_in_memory);
        for (guint k = 0; k < function->blocks->len; k++)
            FOR_EACH_INSTRUCTION (access, (GArray *)function->blocks->pdata[k])
                if (has_constant_place(program, access) && !is_in_memory[access->operands[0]] &&
                    ir_value(program, access->operands[0])->place == IR_LOCAL)
                    split_access(program, access, first_words);
    }
}
