#include "spirv/emit.h"

#include "spirv/literal.h"
#include "spirv/writer.h"

static void note_value(Writer *writer, IrId id, const GArray *block, bool is_written, GArray *variables) {
    const IrValue *value = ir_value(writer->program, id);
    Local *local = &writer->locals[id];
    bool is_first = !local->block;
    if (is_first) local->block = block;
    if (value->place != IR_LOCAL || local->home > HOME_BLOCK) return;
    local->home = local->block == block && (is_written || !is_first) ? HOME_BLOCK : HOME_FUNCTION;
    if (local->home == HOME_FUNCTION) g_array_append_val(variables, id);
}

// Returns the values that the function must declare at its start.
static GArray *find_homes(Writer *writer, const IrFunction *function) {
    GArray *variables = g_array_new(false, false, sizeof(IrId));
    for (guint i = 0; i < function->inputs->len; i++)
        writer->locals[g_array_index(function->inputs, IrId, i)].home = HOME_PARAMETER;
    for (guint i = 0; i < function->blocks->len; i++) {
        const GArray *block = function->blocks->pdata[i];
        for (guint k = 0; k < block->len; k++) {
            const IrInstruction *instruction = ir_instruction(block, k);
            for (guint n = 0; n < instruction->operand_count; n++)
                note_value(writer, instruction->operands[n], block, false, variables);
            for (guint n = 0; n < instruction->result_count; n++)
                note_value(writer, instruction->results[n], block, true, variables);
        }
    }
    return variables;
}

static void write_declaration(Writer *writer, IrId id) {
    const IrValue *value = ir_value(writer->program, id);
    WRITE(writer, "    %s v%u", type_name_of(writer, id), id);
    if (value->type == IR_ARRAY) WRITE(writer, "[%u]", value->words);
}

static void write_head(Writer *writer, guint index) {
    const IrFunction *function = writer->program->functions->pdata[index];
    bool is_entry = function == ir_entry(writer->program);
    WRITE(writer, "\n%s void ", function->is_inlined ? "RC_INLINE" : "static");
    write_function_name(writer, index);
    WRITE(writer, "(");
    if (!is_entry) WRITE(writer, "%s_globals *globals, %s_arrays *arrays, ", writer->prefix, writer->prefix);
    WRITE(writer, "const rc_sampler *samplers%s", writer->has_masks && !is_entry ? ", rc_truth mask0" : "");
    for (guint i = 0; i < function->inputs->len; i++) {
        IrId id = g_array_index(function->inputs, IrId, i);
        WRITE(writer, ", %s %sv%u", type_name_of(writer, id),
              ir_value(writer->program, id)->type == IR_ARRAY ? "*" : "", id);
    }
    const IrInstruction *end = ir_block_end(function->blocks->pdata[function->blocks->len - 1]);
    for (guint i = 0; i < end->operand_count; i++)
        WRITE(writer, ", %s *result%u", type_name_of(writer, end->operands[i]), i);
    WRITE(writer, ") {\n");
    if (!is_entry) return;
    WRITE(writer, "    %s_globals own_globals = {0}, *globals = &own_globals;\n", writer->prefix);
    WRITE(writer, "    %s_arrays own_arrays = {0}, *arrays = &own_arrays;\n", writer->prefix);
    if (writer->has_masks) WRITE(writer, "    rc_truth mask0 = RC_TRUE;\n");
}

static void write_return(Writer *writer, const IrInstruction *end) {
    for (guint i = 0; i < end->operand_count; i++) {
        WRITE(writer, "        *result%u = ", i);
        write_value(writer, end->operands[i]);
        WRITE(writer, ";\n");
    }
    WRITE(writer, "    }\n");
}

static void write_plain_end(Writer *writer, const IrInstruction *end, guint index) {
    if (end->kind == IR_BRANCH) {
        WRITE(writer, "        if (");
        write_value(writer, end->operands[0]);
        WRITE(writer, ") goto block%u;\n", end->targets[0]);
    }
    guint target = end->targets[end->kind == IR_BRANCH];
    if (target != index + 1) WRITE(writer, "        goto block%u;\n", target);
    WRITE(writer, "    }\n");
}

// Pixels that go forward wait in their block's mask. Those that go back are followed at once, so no pixel
// ever waits in a block that has been passed.
static void write_masked_end(Writer *writer, const IrInstruction *end, guint index) {
    guint count = end->kind == IR_BRANCH ? 2 : 1;
    for (guint i = 0; i < count; i++) {
        WRITE(writer, "        mask%u |= mask", end->targets[i]);
        if (count == 2) WRITE(writer, " & %s", i ? "!" : "");
        if (count == 2) write_value(writer, end->operands[0]);
        WRITE(writer, ";\n");
    }
    WRITE(writer, "    }\n");
    guint earliest = MIN(end->targets[0], end->targets[count - 1]);
    guint latest = MAX(end->targets[0], end->targets[count - 1]);
    if (earliest <= index) WRITE(writer, "    if (rc_any(mask%u)) goto block%u;\n", earliest, earliest);
    if (latest <= index && latest != earliest)
        WRITE(writer, "    if (rc_any(mask%u)) goto block%u;\n", latest, latest);
}

static void write_block(Writer *writer, const GArray *block, guint index) {
    const IrInstruction *end = ir_block_end(block);
    WRITE(writer, "block%u:\n    ", index);
    // Some pixel enters each function, and all that enter leave.
    if (writer->has_masks && index > 0 && end->kind != IR_RETURN)
        WRITE(writer, "if (rc_any(mask%u)) ", index);
    WRITE(writer, "{\n");
    if (writer->has_masks)
        WRITE(writer, "        rc_truth mask = mask%u;\n        mask%u = 0;\n", index, index);
    for (guint i = 0; i + 1 < block->len; i++) write_instruction(writer, ir_instruction(block, i));
    if (end->kind == IR_RETURN)
        write_return(writer, end);
    else if (writer->has_masks)
        write_masked_end(writer, end, index);
    else
        write_plain_end(writer, end, index);
}

static void write_function(Writer *writer, guint index) {
    const IrFunction *function = writer->program->functions->pdata[index];
    writer->has_masks = function_has_masks(writer, function);
    g_autoptr(GArray) variables = find_homes(writer, function);
    write_head(writer, index);
    for (guint i = 0; i < variables->len; i++) {
        IrId id = g_array_index(variables, IrId, i);
        write_declaration(writer, id);
        WRITE(writer, ir_value(writer->program, id)->type == IR_ARRAY ? " = {0};\n" : " = 0;\n");
    }
    for (guint i = 1; writer->has_masks && i < function->blocks->len; i++)
        WRITE(writer, "    rc_truth mask%u = 0;\n", i);
    for (guint i = 0; i < function->blocks->len; i++) write_block(writer, function->blocks->pdata[i], i);
    WRITE(writer, "}\n");
}

// Arrays have a struct of their own, because an index that varies keeps all of its struct out of registers.
static void write_globals(Writer *writer, bool of_arrays) {
    WRITE(writer, "\ntypedef struct {\n    int never_empty;\n");
    for (IrId id = 1; id < writer->program->values->len; id++) {
        const IrValue *value = ir_value(writer->program, id);
        if (value->place != IR_GLOBAL || !writer->locals[id].block || (value->type == IR_ARRAY) != of_arrays)
            continue;
        write_declaration(writer, id);
        WRITE(writer, ";\n");
    }
    WRITE(writer, "} %s_%s;\n", writer->prefix, of_arrays ? "arrays" : "globals");
}

static void write_tables(Writer *writer) {
    for (IrId id = 1; id < writer->program->values->len; id++) {
        const IrValue *value = ir_value(writer->program, id);
        if (value->table && writer->locals[id].block)
            literal_write_table(value, writer->prefix, id, writer->text);
    }
}

void ir_emit(const IrProgram *program, const char *prefix, Form form, GString *text) {
    g_autofree Local *locals = g_new0(Local, program->values->len);
    // The functions come first, since they tell which globals and tables are used.
    g_autoptr(GString) functions = g_string_new(NULL);
    Writer writer = {program, prefix, form, functions, .locals = locals};
    for (guint i = 0; i < program->functions->len; i++) write_function(&writer, i);
    writer.text = text;
    write_globals(&writer, false);
    write_globals(&writer, true);
    write_tables(&writer);
    g_string_append(text, functions->str);
}
