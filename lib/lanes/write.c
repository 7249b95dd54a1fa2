// The functions, blocks and jumps. `mask` holds the pixels that are in the block, and waitN those that wait
// for block N.
#include "lanes/write.h"

#include "lanes/cost.h"
#include "lanes/lane_writer.h"
#include "spirv/literal.h"

// A block of up to so many simple operations costs less than the test that would skip it.
#define MAX_UNTESTED_COST 16
G_STATIC_ASSERT(MAX_UNTESTED_COST < COST_CALL);

// Such a block may run for no pixel at all, so it touches no memory and leads only to blocks that are
// awaited.
static bool runs_untested(const LaneWriter *writer, const GArray *block) {
    const IrInstruction *end = ir_block_end(block);
    guint cost = 0;
    for (guint i = 0; i + 1 < block->len; i++) cost += instruction_cost(ir_instruction(block, i));
    for (guint k = 0; k < ir_target_count(end); k++)
        if (end->targets[k] <= writer->block || !writer->flow->is_awaited[end->targets[k]]) return false;
    return cost <= MAX_UNTESTED_COST;
}

static guint first_waiting(const LaneWriter *writer) {
    const GArray *waiting = writer->flow->waiting->pdata[writer->block];
    return waiting->len ? list_at(waiting, 0) : G_MAXUINT;
}

static void put_jump(LaneWriter *writer, guint target) {
    if (writer->flow->is_awaited[target]) PUT(writer, "wait%u |= mask; ", target);
    PUT(writer, "goto block%u;", MIN(target, first_waiting(writer)));
}

static void put_branch(LaneWriter *writer, const IrInstruction *end) {
    if (!varies(writer, end->operands[0])) {
        PUT(writer, "if (");
        put_value(writer, end->operands[0], false);
        PUT(writer, ") { ");
        put_jump(writer, end->targets[0]);
        PUT(writer, " }\n        ");
        put_jump(writer, end->targets[1]);
        return;
    }
    for (guint k = 0; k < 2; k++) {
        PUT(writer, "wait%u |= mask & %s", end->targets[k], k ? "~" : "");
        put_operand(writer, end->operands[0], true);
        PUT(writer, "; ");
    }
    PUT(writer, "goto block%u;", MIN(MIN(end->targets[0], end->targets[1]), first_waiting(writer)));
}

static void put_block(LaneWriter *writer, const GArray *block) {
    const IrInstruction *end = ir_block_end(block);
    guint index = writer->block;
    bool is_alone = first_waiting(writer) == G_MAXUINT;
    PUT(writer, "block%u: {\n", index);
    if (writer->flow->is_awaited[index] && is_alone)
        PUT(writer, "        mask = entered, wait%u = 0;\n", index);
    else if (writer->flow->is_awaited[index])
        PUT(writer, "        mask = wait%1$u, wait%1$u = 0;\n", index);
    if (writer->flow->is_awaited[index] && !is_alone && !runs_untested(writer, block))
        PUT(writer, "        if (!rc_any(mask)) goto block%u;\n", first_waiting(writer));
    for (guint i = 0; i + 1 < block->len; i++) put_instruction(writer, ir_instruction(block, i));
    PUT(writer, "        ");
    if (end->kind == IR_JUMP) put_jump(writer, end->targets[0]);
    if (end->kind == IR_BRANCH) put_branch(writer, end);
    for (guint i = 0; end->kind == IR_RETURN && i < end->operand_count; i++) {
        PUT(writer, "*result%u = ", i);
        put_value(writer, end->operands[i], writer->flow->is_entry);
        PUT(writer, "; ");
    }
    PUT(writer, "\n    }\n");
}

static void put_declaration(LaneWriter *writer, IrId id) {
    const IrValue *value = ir_value(writer->program, id);
    PUT(writer, "    ");
    put_type(writer, id, varies(writer, id));
    PUT(writer, " v%u", id);
    if (value->type == IR_ARRAY) PUT(writer, "[%u]", value->words);
}

static void put_head(LaneWriter *writer, guint index) {
    const IrFunction *function = writer->program->functions->pdata[index];
    const char *prefix = writer->entry.prefix;
    bool is_entry = writer->flow->is_entry;
    // PoCL compiles three copies of a kernel, and of all that is inlined into it.
    PUT(writer, "\nstatic %svoid ", is_entry ? "__attribute__((noinline)) " : "");
    put_function_name(writer, index);
    PUT(writer, "(");
    if (!is_entry) PUT(writer, "%1$s_globals *globals, %1$s_arrays *arrays, ", prefix);
    PUT(writer, "%s, int%s entered", writer->entry.parameters, writer->lanes);
    for (guint i = 0; i < function->inputs->len; i++) {
        IrId id = list_at(function->inputs, i);
        PUT(writer, ", ");
        put_type(writer, id, varies(writer, id));
        PUT(writer, " %sv%u", ir_value(writer->program, id)->type == IR_ARRAY ? "*" : "", id);
        writer->is_declared[id] = true;
    }
    const IrInstruction *end = end_of(function, function->blocks->len - 1);
    for (guint i = 0; i < end->operand_count; i++) {
        PUT(writer, ", ");
        put_type(writer, end->operands[i], is_entry || varies(writer, end->operands[i]));
        PUT(writer, " *result%u", i);
    }
    PUT(writer, ") {\n    int%s mask = entered;\n", writer->lanes);
    if (!is_entry) return;
    PUT(writer, "    %s_globals own_globals = {0}, *globals = &own_globals;\n", prefix);
    PUT(writer, "    %s_arrays own_arrays = {0}, *arrays = &own_arrays;\n", prefix);
    for (guint i = 0; i < function->inputs->len; i++)
        if (ir_value(writer->program, list_at(function->inputs, i))->type == IR_BOOL)
            PUT(writer, "    v%1$u = v%1$u != 0;\n", list_at(function->inputs, i));
}

static void declare_at_start(LaneWriter *writer, IrId id) {
    const IrValue *value = ir_value(writer->program, id);
    if (!writer->is_declared[id] && value->place == IR_LOCAL) {
        put_declaration(writer, id);
        PUT(writer, "%s", value->type == IR_ARRAY ? " = {0};\n" : " = 0;\n");
    }
    writer->is_declared[id] = true;
}

static void put_function(LaneWriter *writer, guint index) {
    const IrFunction *function = writer->program->functions->pdata[index];
    writer->flow = &writer->divergence->flows[index];
    put_head(writer, index);
    for (guint i = 0; i < function->blocks->len; i++) {
        const GArray *live = writer->flow->live->pdata[i];
        for (guint k = 0; k < live->len; k++) declare_at_start(writer, list_at(live, k));
        FOR_EACH_INSTRUCTION (instruction, (GArray *)function->blocks->pdata[i])
            for (guint k = 0; k < instruction->operand_count; k++)
                if (!is_variable(writer->program, instruction->operands[k]))
                    declare_at_start(writer, instruction->operands[k]);
        if (writer->flow->is_awaited[i]) PUT(writer, "    int%s wait%u = 0;\n", writer->lanes, i);
    }
    for (writer->block = 0; writer->block < function->blocks->len; writer->block++)
        put_block(writer, function->blocks->pdata[writer->block]);
    PUT(writer, "}\n");
}

// Arrays have a struct of their own, because an index that varies keeps all of its struct out of registers.
static void put_globals(LaneWriter *writer, bool of_arrays) {
    PUT(writer, "\ntypedef struct {\n    int never_empty;\n");
    for (IrId id = 1; id < writer->program->values->len; id++) {
        const IrValue *value = ir_value(writer->program, id);
        if (value->place != IR_GLOBAL || !writer->is_declared[id] || (value->type == IR_ARRAY) != of_arrays)
            continue;
        put_declaration(writer, id);
        PUT(writer, ";\n");
    }
    PUT(writer, "} %s_%s;\n", writer->entry.prefix, of_arrays ? "arrays" : "globals");
}

void write_program(const IrProgram *program, const Divergence *divergence, LanesEntry entry, GString *text) {
    g_autofree bool *is_declared = g_new0(bool, program->values->len);
    // The functions come first, since they tell which globals and tables are used.
    g_autoptr(GString) functions = g_string_new(NULL);
    LaneWriter writer = {program, divergence, entry, .text = functions, .is_declared = is_declared};
    g_snprintf(writer.lanes, sizeof writer.lanes, "%d", entry.lanes);
    for (guint i = 0; i < program->functions->len; i++) put_function(&writer, i);
    writer.text = text;
    put_globals(&writer, false);
    put_globals(&writer, true);
    for (IrId id = 1; id < program->values->len; id++)
        if (ir_value(program, id)->table && is_declared[id])
            literal_write_table(ir_value(program, id), entry.prefix, id, text);
    g_string_append(text, functions->str);
}
