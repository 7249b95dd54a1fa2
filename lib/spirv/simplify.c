#include "spirv/simplify.h"

#include "spirv/merge_blocks.h"

// What is known of one value. Times count the instructions of the whole program.
typedef struct {
    guint written; // when last
    IrId copy_of;  // if that was a move
    guint uses;
    guint overwritten; // the visit to a block in which it is written again before it is read
} Facts;

typedef struct {
    IrProgram *program;
    Facts *facts;
    guint now, block_start, last_call;
} Simplifier;

static bool is_global(const Simplifier *simplifier, IrId id) {
    return ir_value(simplifier->program, id)->place == IR_GLOBAL;
}

static IrId original_of(const Simplifier *simplifier, IrId id) {
    const Facts *copy = &simplifier->facts[id];
    if (!copy->copy_of || copy->written <= simplifier->block_start) return id;
    bool call_may_have_changed = simplifier->last_call > copy->written &&
                                 (is_global(simplifier, id) || is_global(simplifier, copy->copy_of));
    bool has_changed = simplifier->facts[copy->copy_of].written >= copy->written;
    return has_changed || call_may_have_changed ? id : copy->copy_of;
}

static void use_originals(Simplifier *simplifier, const GArray *block) {
    simplifier->block_start = simplifier->now;
    for (guint i = 0; i < block->len; i++) {
        IrInstruction *instruction = ir_instruction(block, i);
        simplifier->now++;
        for (guint k = 0; k < instruction->operand_count; k++) {
            instruction->operands[k] = original_of(simplifier, instruction->operands[k]);
            simplifier->facts[instruction->operands[k]].uses++;
        }
        if (instruction->kind == IR_CALL) simplifier->last_call = simplifier->now;
        for (guint k = 0; k < instruction->result_count; k++) {
            Facts *result = &simplifier->facts[instruction->results[k]];
            result->written = simplifier->now;
            result->copy_of = instruction->kind == IR_MOVE ? instruction->operands[0] : 0;
        }
    }
}

static bool is_needed(const Simplifier *simplifier, const IrInstruction *instruction) {
    for (guint i = 0; i < instruction->result_count; i++) {
        IrId id = instruction->results[i];
        bool is_overwritten =
            simplifier->facts[id].overwritten == simplifier->now && !is_global(simplifier, id);
        if (simplifier->facts[id].uses > 0 && !is_overwritten) return true;
    }
    return !ir_is_pure(instruction);
}

static void remove_unused(Simplifier *simplifier, GArray *block) {
    simplifier->now++;
    guint first_kept = block->len;
    for (guint i = block->len; i-- > 0;) {
        IrInstruction instruction = *ir_instruction(block, i);
        bool keeps = is_needed(simplifier, &instruction);
        for (guint k = 0; keeps && k < instruction.result_count; k++)
            simplifier->facts[instruction.results[k]].overwritten = simplifier->now;
        for (guint k = 0; k < instruction.operand_count; k++) {
            Facts *operand = &simplifier->facts[instruction.operands[k]];
            if (keeps)
                operand->overwritten = 0;
            else
                operand->uses--;
        }
        if (keeps) *ir_instruction(block, --first_kept) = instruction;
    }
    g_array_remove_range(block, 0, first_kept);
}

static bool needs_neighbours(const IrProgram *program, const IrFunction *function) {
    for (guint i = 0; i < function->blocks->len; i++) {
        const GArray *block = function->blocks->pdata[i];
        for (guint k = 0; k < block->len; k++) {
            const IrInstruction *instruction = ir_instruction(block, k);
            if (instruction->kind == IR_DERIVATIVE) return true;
            if (instruction->kind == IR_CALL &&
                ((IrFunction *)program->functions->pdata[instruction->number])->needs_neighbours)
                return true;
        }
    }
    return false;
}

void ir_simplify(IrProgram *program) {
    g_autofree Facts *facts = g_new0(Facts, program->values->len);
    Simplifier simplifier = {.program = program, .facts = facts};
    for (guint i = 0; i < program->functions->len; i++) {
        IrFunction *function = program->functions->pdata[i];
        ir_merge_blocks(function);
        for (guint k = 0; k < function->blocks->len; k++)
            use_originals(&simplifier, function->blocks->pdata[k]);
    }
    for (guint i = 0; i < program->functions->len; i++) {
        IrFunction *function = program->functions->pdata[i];
        for (guint k = function->blocks->len; k-- > 0;)
            remove_unused(&simplifier, function->blocks->pdata[k]);
        function->needs_neighbours = needs_neighbours(program, function);
    }
}
