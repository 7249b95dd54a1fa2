// What the files that write OpenCL C with lanes share. A value that is the same for all pixels is a scalar,
// whose truth is 1. Any other is a vector, whose truth is -1.
#pragma once

#include "lanes/divergence.h"
#include "lanes/entry.h"

typedef struct {
    const IrProgram *program;
    const Divergence *divergence;
    LanesEntry entry;
    char lanes[4]; // as it ends the name of a type
    GString *text;
    bool *is_declared; // for each value
    const FunctionFlow *flow;
    guint block;
} LaneWriter;

#define PUT(writer, ...) g_string_append_printf((writer)->text, __VA_ARGS__)

static inline bool varies(const LaneWriter *writer, IrId id) {
    return writer->divergence->varies[id];
}

const char *scalar_type_of(const LaneWriter *writer, IrId id);
void put_type(LaneWriter *writer, IrId id, bool as_vector);
void put_value(LaneWriter *writer, IrId id, bool as_vector);
// The same, for a value that is read: see rc_settled() in kernels/lanes/vectors.h.
void put_operand(LaneWriter *writer, IrId id, bool as_vector);
void put_function_name(LaneWriter *writer, guint index);

// What lies between these two is assigned to the value, with the mask if that is needed.
void begin_result(LaneWriter *writer, IrId id, bool is_vector);
void end_result(LaneWriter *writer, IrId id, bool is_vector);

// Any instruction that does not end a block.
void put_instruction(LaneWriter *writer, const IrInstruction *instruction);
