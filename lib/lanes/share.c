#include "lanes/share.h"

#include "lanes/flow.h"

#include <string.h>

typedef struct {
    IrInstruction instruction;
    guint block;
    guint writes_before;
} Earlier;

typedef struct {
    const IrProgram *program;
    GHashTable *earlier;           // of Earlier, the latest of each kind
    IrId *replacements;            // for each value, or 0
    guint *dominators, *loop_ends; // for each block
    guint writes;                  // to memory, so far
} Sharer;

static guint hash_earlier(const void *earlier) {
    const IrInstruction *instruction = &((const Earlier *)earlier)->instruction;
    guint hash = instruction->name ? g_str_hash(instruction->name) : 0;
    for (guint i = 0; i < instruction->operand_count; i++) hash = hash * 31 + instruction->operands[i];
    return hash;
}

static gboolean are_alike(const void *first, const void *second) {
    const IrInstruction *a = &((const Earlier *)first)->instruction;
    const IrInstruction *b = &((const Earlier *)second)->instruction;
    return a->kind == b->kind && g_strcmp0(a->name, b->name) == 0 && a->number == b->number &&
           a->result_count == b->result_count && a->operand_count == b->operand_count &&
           (a->operand_count == 0 || memcmp(a->operands, b->operands, a->operand_count * sizeof(IrId)) == 0);
}

// For each block, the last one before it that all paths to it pass.
static guint *find_dominators(const IrFunction *function) {
    g_autoptr(GPtrArray) predecessors = find_predecessors(function);
    guint *dominators = g_new0(guint, function->blocks->len);
    for (guint i = 1; i < function->blocks->len; i++) {
        const GArray *sources = predecessors->pdata[i];
        guint common = sources->len ? list_at(sources, 0) : 0;
        for (guint k = 1; k < sources->len && list_at(sources, k) < i; k++) {
            for (guint other = list_at(sources, k); other != common;) {
                if (other > common)
                    other = dominators[other];
                else
                    common = dominators[common];
            }
        }
        dominators[i] = common;
    }
    return dominators;
}

static bool can_be_shared(const IrProgram *program, const IrInstruction *instruction) {
    if (instruction->kind != IR_COMPUTE && instruction->kind != IR_FORMULA && instruction->kind != IR_READ)
        return false;
    for (guint i = 0; i < instruction->operand_count; i++)
        if (ir_value(program, instruction->operands[i])->place == IR_GLOBAL) return false;
    return ir_value(program, instruction->results[0])->place != IR_GLOBAL;
}

// A value that left its loop would need a mask there.
static bool still_holds(const Sharer *sharer, const Earlier *earlier, guint block) {
    if (block > sharer->loop_ends[earlier->block]) return false;
    if (earlier->instruction.kind == IR_READ &&
        (earlier->writes_before != sharer->writes ||
         sharer->loop_ends[earlier->block] != sharer->loop_ends[block]))
        return false;
    while (block > earlier->block) block = sharer->dominators[block];
    return block == earlier->block;
}

static bool is_repeat(Sharer *sharer, const IrInstruction *instruction, guint block) {
    if (!can_be_shared(sharer->program, instruction)) return false;
    Earlier now = {*instruction, block, sharer->writes};
    const Earlier *earlier = g_hash_table_lookup(sharer->earlier, &now);
    if (!earlier || !still_holds(sharer, earlier, block)) {
        g_hash_table_add(sharer->earlier, g_memdup2(&now, sizeof now));
        return false;
    }
    for (guint i = 0; i < instruction->result_count; i++)
        sharer->replacements[instruction->results[i]] = earlier->instruction.results[i];
    return true;
}

void share_repeats(const IrProgram *program, IrFunction *function) {
    g_autoptr(GHashTable) earlier = g_hash_table_new_full(hash_earlier, are_alike, g_free, NULL);
    g_autofree IrId *replacements = g_new0(IrId, program->values->len);
    g_autofree guint *dominators = find_dominators(function);
    g_autofree guint *loop_ends = find_loop_ends(function);
    Sharer sharer = {program, earlier, replacements, dominators, loop_ends, 0};
    for (guint i = 0; i < function->blocks->len; i++) {
        GArray *block = function->blocks->pdata[i];
        guint kept = 0;
        FOR_EACH_INSTRUCTION (instruction, block) {
            for (guint k = 0; k < instruction->operand_count; k++)
                if (replacements[instruction->operands[k]])
                    instruction->operands[k] = replacements[instruction->operands[k]];
            sharer.writes += instruction->kind == IR_LANE_ACTION;
            if (!is_repeat(&sharer, instruction, i)) *ir_instruction(block, kept++) = *instruction;
        }
        g_array_set_size(block, kept);
    }
}
