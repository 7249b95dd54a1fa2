#include "lanes/lane_writer.h"

static void put_operands(LaneWriter *writer, const IrInstruction *instruction, bool as_vectors,
                         const char *before_first) {
    for (guint i = 0; i < instruction->operand_count; i++) {
        PUT(writer, "%s", i ? ", " : before_first);
        put_value(writer, instruction->operands[i], as_vectors);
    }
}

static void put_computation(LaneWriter *writer, const IrInstruction *instruction, bool is_vector) {
    if (g_ascii_isalpha(*instruction->name)) {
        PUT(writer, "rc_%s(", instruction->name);
        put_operands(writer, instruction, is_vector, "");
        PUT(writer, ")");
        return;
    }
    if (instruction->operand_count == 3 && varies(writer, instruction->operands[0])) {
        put_operands(writer, instruction, true, "rc_select(");
        PUT(writer, ")");
        return;
    }
    if (instruction->operand_count == 1) PUT(writer, "%s", instruction->name);
    for (guint i = 0; i < instruction->operand_count; i++) {
        bool is_condition = i == 0 && instruction->operand_count == 3;
        if (i > 0) PUT(writer, " %s ", i == 1 ? instruction->name : ":");
        put_operand(writer, instruction->operands[i], is_vector && !is_condition);
    }
}

// With `of_one_lane`, the operands that vary come from their copies.
static void put_formula(LaneWriter *writer, const IrInstruction *instruction, bool is_vector,
                        bool of_one_lane) {
    for (const char *at = instruction->name; *at; at++) {
        if (*at != '$' && *at != '#') {
            g_string_append_c(writer->text, *at);
        } else if (*at == '#') {
            PUT(writer, "%s", is_vector ? writer->lanes : "");
        } else {
            int index = *++at - '0';
            IrId id = instruction->operands[index];
            if (of_one_lane && varies(writer, id))
                PUT(writer, "RC_OF_LANE(%s, given%d)", scalar_type_of(writer, id), index);
            else
                put_operand(writer, id, is_vector);
        }
    }
}

// `step` is added to the index: "" or " + i". Returns whether the element is a vector.
static bool put_element(LaneWriter *writer, IrId array, IrId index, const char *step) {
    const IrValue *value = ir_value(writer->program, array);
    bool is_gathered = varies(writer, index);
    if (value->place == IR_CONSTANT && !value->table) {
        PUT(writer, "(uint%s)(0)", is_gathered ? writer->lanes : "");
        return is_gathered;
    }
    PUT(writer, "%s", is_gathered ? "rc_load(" : "");
    put_value(writer, array, false);
    PUT(writer, "%s", is_gathered ? ", " : "[");
    put_value(writer, index, false);
    PUT(writer, "%s%s", step, is_gathered ? ")" : "]");
    return is_gathered || varies(writer, array);
}

static void put_load(LaneWriter *writer, const IrInstruction *load) {
    IrType type = ir_value(writer->program, load->results[0])->type;
    PUT(writer, "%s(", type == IR_FLOAT ? "rc_from_bits" : type == IR_BOOL ? "rc_is_set" : "");
    put_element(writer, load->operands[0], load->operands[1], "");
    PUT(writer, ")");
}

static void put_array_change(LaneWriter *writer, const IrInstruction *change) {
    const IrId *operands = change->operands;
    bool is_vector = varies(writer, operands[0]);
    IrId index = change->kind == IR_ZERO ? 0 : operands[1];
    bool is_plain =
        !varies(writer, index) && !needs_mask(writer->divergence, writer->flow, writer->block, operands[0]);
    guint words = change->kind == IR_ZERO ? ir_value(writer->program, operands[0])->words : change->number;
    PUT(writer, "        ");
    if (change->kind != IR_STORE) PUT(writer, "for (uint i = 0; i < %u; i++) ", words);
    PUT(writer, "%s", is_plain ? "" : "rc_store(mask, ");
    put_value(writer, operands[0], false);
    PUT(writer, "%s", is_plain ? "[" : ", ");
    put_value(writer, index, false);
    PUT(writer, "%s%s(uint%s)(", change->kind == IR_STORE ? "" : " + i", is_plain ? "] = (" : ", ",
        is_vector ? writer->lanes : "");
    if (change->kind == IR_COPY) put_element(writer, operands[2], operands[3], " + i");
    if (change->kind == IR_ZERO) PUT(writer, "0");
    if (change->kind == IR_STORE) {
        PUT(writer, "%s(", ir_value(writer->program, operands[2])->type == IR_INT ? "" : "rc_to_bits");
        put_value(writer, operands[2], false);
        PUT(writer, ")");
    }
    PUT(writer, "));\n");
}

// The callee's own type for each result, where the instruction calls one of the program's functions.
static bool result_is_vector(const LaneWriter *writer, const IrInstruction *instruction, guint index) {
    if (instruction->kind != IR_CALL) return instruction_varies(writer->divergence, instruction);
    const IrFunction *callee = writer->program->functions->pdata[instruction->number];
    return varies(writer, end_of(callee, callee->blocks->len - 1)->operands[index]);
}

static void put_call(LaneWriter *writer, const IrInstruction *call, guint label) {
    bool is_vector = instruction_varies(writer->divergence, call);
    const char *mask = is_vector ? "mask" : "1";
    PUT(writer, "        ");
    if (call->kind == IR_TEXTURE) PUT(writer, "rc_%s(%s, %s", call->name, writer->entry.arguments, mask);
    if (call->kind == IR_HOST) PUT(writer, "rc_host_%s(mask", call->name);
    if (call->kind == IR_READ) {
        PUT(writer, "rc_read_%ux%u(%s, ", call->result_count, call->number, mask);
        put_value(writer, call->operands[0], false);
        PUT(writer, ", ");
        put_value(writer, call->operands[1], false);
    } else if (call->kind == IR_CALL) {
        const IrFunction *callee = writer->program->functions->pdata[call->number];
        put_function_name(writer, call->number);
        PUT(writer, "(globals, arrays, %s, mask", writer->entry.arguments);
        for (guint i = 0; i < call->operand_count; i++) {
            PUT(writer, ", ");
            put_value(writer, call->operands[i], varies(writer, list_at(callee->inputs, i)));
        }
    } else {
        put_operands(writer, call, is_vector, ", ");
    }
    for (guint i = 0; i < call->result_count; i++) PUT(writer, ", &got%u_%u", label, i);
    PUT(writer, ");\n");
}

// Lanes are read from copies, since a variable whose address is taken stays out of the registers.
static void put_for_each_lane(LaneWriter *writer, const IrInstruction *instruction, guint label) {
    PUT(writer, "        {\n");
    for (guint i = 0; i < instruction->operand_count; i++) {
        if (!varies(writer, instruction->operands[i])) continue;
        PUT(writer, "            ");
        put_type(writer, instruction->operands[i], true);
        PUT(writer, " given%u = ", i);
        put_value(writer, instruction->operands[i], true);
        PUT(writer, ";\n");
    }
    PUT(writer, "            RC_EACH_LANE_IN(mask) ");
    if (instruction->result_count > 0)
        PUT(writer, "RC_OF_LANE(%s, got%u_0) = ", scalar_type_of(writer, instruction->results[0]), label);
    put_formula(writer, instruction, false, true);
    PUT(writer, ";\n        }\n");
}

// Its results come through variables of their own.
static void put_statement(LaneWriter *writer, const IrInstruction *instruction) {
    guint label = instruction->result_count ? instruction->results[0] : 0;
    for (guint i = 0; i < instruction->result_count; i++) {
        PUT(writer, "        ");
        put_type(writer, instruction->results[i], result_is_vector(writer, instruction, i));
        PUT(writer, " got%u_%u = 0;\n", label, i);
    }
    if (instruction->kind == IR_LANE_ACTION)
        put_for_each_lane(writer, instruction, label);
    else
        put_call(writer, instruction, label);
    for (guint i = 0; i < instruction->result_count; i++) {
        begin_result(writer, instruction->results[i], result_is_vector(writer, instruction, i));
        PUT(writer, "got%u_%u", label, i);
        end_result(writer, instruction->results[i], result_is_vector(writer, instruction, i));
    }
}

void put_instruction(LaneWriter *writer, const IrInstruction *instruction) {
    switch (instruction->kind) {
    case IR_STORE:
    case IR_COPY:
    case IR_ZERO: put_array_change(writer, instruction); return;
    case IR_TEXTURE:
    case IR_READ:
    case IR_LANE_ACTION:
    case IR_HOST:
    case IR_CALL: put_statement(writer, instruction); return;
    default: break;
    }
    bool is_vector = instruction_varies(writer->divergence, instruction);
    begin_result(writer, instruction->results[0], is_vector);
    if (instruction->kind == IR_MOVE)
        put_operand(writer, instruction->operands[0], false);
    else if (instruction->kind == IR_LOAD)
        put_load(writer, instruction);
    else if (instruction->kind == IR_FORMULA || instruction->kind == IR_POSITION)
        put_formula(writer, instruction, is_vector, false);
    else
        put_computation(writer, instruction, is_vector);
    end_result(writer, instruction->results[0], is_vector);
}
