#include "lanes/lane_writer.h"

#include "spirv/literal.h"

const char *scalar_type_of(const LaneWriter *writer, IrId id) {
    static const char *const names[] = {[IR_FLOAT] = "float", [IR_INT] = "uint",   [IR_BOOL] = "int",
                                        [IR_ARRAY] = "uint",  [IR_LONG] = "ulong", [IR_DOUBLE] = "double"};
    return names[ir_value(writer->program, id)->type];
}

void put_type(LaneWriter *writer, IrId id, bool as_vector) {
    PUT(writer, "%s%s", scalar_type_of(writer, id), as_vector ? writer->lanes : "");
}

static void begin_spreading(LaneWriter *writer, IrId id) {
    bool is_truth = ir_value(writer->program, id)->type == IR_BOOL;
    PUT(writer, "(%s%s)(%s(", scalar_type_of(writer, id), writer->lanes, is_truth ? "-" : "");
}

void put_value(LaneWriter *writer, IrId id, bool as_vector) {
    const IrValue *value = ir_value(writer->program, id);
    bool is_array = value->type == IR_ARRAY;
    bool is_spread = as_vector && !varies(writer, id) && !is_array;
    if (is_spread) begin_spreading(writer, id);
    if (value->place == IR_LOCAL)
        PUT(writer, "v%u", id);
    else if (value->place == IR_GLOBAL)
        PUT(writer, "%s->v%u", is_array ? "arrays" : "globals", id);
    else if (is_array)
        PUT(writer, "%s_table%u", writer->entry.prefix, id);
    else
        literal_write(value, writer->text);
    if (is_spread) PUT(writer, "))");
}

void put_operand(LaneWriter *writer, IrId id, bool as_vector) {
    bool is_settled = varies(writer, id) && ir_value(writer->program, id)->type == IR_BOOL;
    PUT(writer, "%s", is_settled ? "rc_settled(" : "");
    put_value(writer, id, as_vector);
    PUT(writer, "%s", is_settled ? ")" : "");
}

void put_function_name(LaneWriter *writer, guint index) {
    const IrFunction *function = writer->program->functions->pdata[index];
    if (function == ir_entry(writer->program))
        PUT(writer, "%s_entry", writer->entry.prefix);
    else
        PUT(writer, "%s_%u_%s", writer->entry.prefix, index, function->name);
}

void begin_result(LaneWriter *writer, IrId id, bool is_vector) {
    PUT(writer, "        ");
    if (!writer->is_declared[id] && ir_value(writer->program, id)->place == IR_LOCAL) {
        put_type(writer, id, varies(writer, id));
        PUT(writer, " ");
    }
    writer->is_declared[id] = true;
    put_value(writer, id, false);
    PUT(writer, " = ");
    if (needs_mask(writer->divergence, writer->flow, writer->block, id)) PUT(writer, "rc_select(mask, ");
    if (varies(writer, id) && !is_vector) begin_spreading(writer, id);
}

void end_result(LaneWriter *writer, IrId id, bool is_vector) {
    if (varies(writer, id) && !is_vector) PUT(writer, "))");
    if (needs_mask(writer->divergence, writer->flow, writer->block, id)) {
        PUT(writer, ", ");
        put_value(writer, id, false);
        PUT(writer, ")");
    }
    PUT(writer, ";\n");
}
