#include "spirv/writer.h"

#include "spirv/literal.h"

static const IrValue *value_of(const Writer *writer, IrId id) {
    return ir_value(writer->program, id);
}

static void put(Writer *writer, const char *text) {
    g_string_append(writer->text, text);
}

const char *type_name_of(const Writer *writer, IrId id) {
    static const char *const names[] = {
        [IR_FLOAT] = "rc_real", [IR_INT] = "rc_whole", [IR_BOOL] = "rc_truth", [IR_ARRAY] = "rc_whole"};
    return names[value_of(writer, id)->type];
}

static void write_constant(Writer *writer, IrId id) {
    const IrValue *value = value_of(writer, id);
    if (writer->form == FORM_QUADS) WRITE(writer, "(%s)(", type_name_of(writer, id));
    if (value->type == IR_BOOL)
        put(writer, value->bits ? "RC_TRUE" : "0");
    else
        literal_write(value, writer->text);
    if (writer->form == FORM_QUADS) put(writer, ")");
}

void write_value(Writer *writer, IrId id) {
    const IrValue *value = value_of(writer, id);
    bool is_array = value->type == IR_ARRAY;
    if (value->place == IR_LOCAL)
        WRITE(writer, "v%u", id);
    else if (value->place == IR_GLOBAL)
        WRITE(writer, "%s->v%u", is_array ? "arrays" : "globals", id);
    else if (is_array)
        WRITE(writer, "%s_table%u", writer->prefix, id);
    else
        write_constant(writer, id);
}

void write_function_name(Writer *writer, guint index) {
    const IrFunction *function = writer->program->functions->pdata[index];
    if (function == ir_entry(writer->program))
        WRITE(writer, "%s_entry", writer->prefix);
    else
        WRITE(writer, "%s_%u_%s", writer->prefix, index, function->name);
}

// Returns false if it was declared before.
static bool write_target(Writer *writer, IrId id) {
    Local *local = &writer->locals[id];
    bool is_new = local->home == HOME_BLOCK && !local->is_declared;
    local->is_declared = true;
    put(writer, "        ");
    if (is_new) WRITE(writer, "%s ", type_name_of(writer, id));
    write_value(writer, id);
    return is_new;
}

// What lives in one block needs no mask, since pixels that are not there never read it.
static bool needs_mask(const Writer *writer, IrId id) {
    return writer->has_masks && writer->locals[id].home != HOME_BLOCK;
}

static void begin_assignment(Writer *writer, IrId id) {
    write_target(writer, id);
    put(writer, needs_mask(writer, id) ? " = mask ? (" : " = ");
}

static void end_assignment(Writer *writer, IrId id) {
    if (needs_mask(writer, id)) {
        put(writer, ") : ");
        write_value(writer, id);
    }
    put(writer, ";\n");
}

static void write_operands(Writer *writer, const IrInstruction *instruction, const char *before_first) {
    for (guint i = 0; i < instruction->operand_count; i++) {
        put(writer, i ? ", " : before_first);
        write_value(writer, instruction->operands[i]);
    }
}

static void write_computation(Writer *writer, const IrInstruction *instruction) {
    if (g_ascii_isalpha(*instruction->name)) {
        WRITE(writer, "rc_%s(", instruction->name);
        write_operands(writer, instruction, "");
        put(writer, ")");
        return;
    }
    if (instruction->operand_count == 1) put(writer, instruction->name);
    for (guint i = 0; i < instruction->operand_count; i++) {
        if (i > 0) WRITE(writer, " %s ", i == 1 ? instruction->name : ":");
        write_value(writer, instruction->operands[i]);
    }
}

// `step` is added to the index: "" or " + i".
static void write_element(Writer *writer, IrId array, IrId index, const char *step) {
    if (value_of(writer, array)->place == IR_CONSTANT && !value_of(writer, array)->table) {
        put(writer, "(rc_whole)(0)");
        return;
    }
    bool is_same_for_all = value_of(writer, index)->place == IR_CONSTANT;
    put(writer, is_same_for_all ? "(rc_whole)(" : "rc_load(");
    write_value(writer, array);
    put(writer, is_same_for_all ? "[" : ", ");
    if (is_same_for_all)
        WRITE(writer, "%u", (uint32_t)value_of(writer, index)->bits);
    else
        write_value(writer, index);
    WRITE(writer, "%s%s", step, is_same_for_all ? "])" : ")");
}

static void write_load(Writer *writer, const IrInstruction *instruction) {
    static const char *const conversions[] = {
        [IR_FLOAT] = "rc_from_bits", [IR_INT] = "", [IR_BOOL] = "rc_is_set", [IR_ARRAY] = ""};
    WRITE(writer, "%s(", conversions[value_of(writer, instruction->results[0])->type]);
    write_element(writer, instruction->operands[0], instruction->operands[1], "");
    put(writer, ")");
}

// The word to store comes next, and then ");".
static void begin_store(Writer *writer, IrId array, IrId index, const char *step) {
    bool is_same_for_all = value_of(writer, index)->place == IR_CONSTANT;
    WRITE(writer, "%s(%s, ", is_same_for_all ? "rc_store_alike" : "rc_store",
          writer->has_masks ? "mask" : "RC_TRUE");
    write_value(writer, array);
    put(writer, ", ");
    if (is_same_for_all)
        WRITE(writer, "%uu", (uint32_t)value_of(writer, index)->bits);
    else
        write_value(writer, index);
    WRITE(writer, "%s, ", step);
}

static void write_array_change(Writer *writer, const IrInstruction *instruction) {
    const IrId *operands = instruction->operands;
    guint words = instruction->kind == IR_ZERO ? value_of(writer, operands[0])->words : instruction->number;
    put(writer, "        ");
    if (instruction->kind != IR_STORE) WRITE(writer, "for (uint i = 0; i < %u; i++) ", words);
    begin_store(writer, operands[0], instruction->kind == IR_ZERO ? 0 : operands[1],
                instruction->kind == IR_STORE ? "" : " + i");
    if (instruction->kind == IR_COPY) {
        write_element(writer, operands[2], operands[3], " + i");
    } else if (instruction->kind == IR_STORE) {
        put(writer, value_of(writer, operands[2])->type == IR_INT ? "(" : "rc_to_bits(");
        write_value(writer, operands[2]);
        put(writer, ")");
    } else {
        put(writer, "(rc_whole)(0)");
    }
    put(writer, ");\n");
}

static void write_callee(Writer *writer, const IrInstruction *instruction) {
    const char *mask = writer->has_masks ? "mask" : "RC_TRUE";
    if (instruction->kind == IR_TEXTURE) WRITE(writer, "rc_%s(samplers, RC_TRUE", instruction->name);
    if (instruction->kind == IR_HOST) WRITE(writer, "rc_host_%s(%s", instruction->name, mask);
    if (instruction->kind != IR_CALL) return;
    bool takes_mask = function_has_masks(writer, writer->program->functions->pdata[instruction->number]);
    if (writer->has_masks && !takes_mask) put(writer, "if (mask) ");
    write_function_name(writer, instruction->number);
    put(writer, takes_mask ? "(globals, arrays, samplers, mask" : "(globals, arrays, samplers");
}

// Lowering gives each result of a call a value of its own, which nothing else writes. Even so one that
// outlives its block needs a mask, since a loop may make the call again for other pixels.
static void write_call(Writer *writer, const IrInstruction *instruction) {
    for (guint i = 0; i < instruction->result_count; i++) {
        IrId id = instruction->results[i];
        if (needs_mask(writer, id)) {
            WRITE(writer, "        %s new%u = 0;\n", type_name_of(writer, id), id);
        } else if (writer->locals[id].home == HOME_BLOCK) {
            write_target(writer, id);
            put(writer, " = 0;\n");
        }
    }
    put(writer, "        ");
    write_callee(writer, instruction);
    write_operands(writer, instruction, ", ");
    for (guint i = 0; i < instruction->result_count; i++)
        WRITE(writer, ", &%s%u", needs_mask(writer, instruction->results[i]) ? "new" : "v",
              instruction->results[i]);
    put(writer, ");\n");
    for (guint i = 0; i < instruction->result_count; i++) {
        IrId id = instruction->results[i];
        if (needs_mask(writer, id)) WRITE(writer, "        v%u = mask ? new%u : v%u;\n", id, id, id);
    }
}

void write_instruction(Writer *writer, const IrInstruction *instruction) {
    switch (instruction->kind) {
    case IR_STORE:
    case IR_COPY:
    case IR_ZERO: write_array_change(writer, instruction); return;
    case IR_TEXTURE:
    case IR_HOST:
    case IR_CALL: write_call(writer, instruction); return;
    default: break;
    }
    begin_assignment(writer, instruction->results[0]);
    if (instruction->kind == IR_MOVE)
        write_value(writer, instruction->operands[0]);
    else if (instruction->kind == IR_LOAD)
        write_load(writer, instruction);
    else
        write_computation(writer, instruction);
    end_assignment(writer, instruction->results[0]);
}
