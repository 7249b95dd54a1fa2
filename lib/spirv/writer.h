// What the files that write OpenCL C share.
#pragma once

#include "spirv/form.h"
#include "spirv/ir.h"

// Where a local value is declared.
typedef enum { HOME_NONE, HOME_BLOCK, HOME_FUNCTION, HOME_PARAMETER } Home;

typedef struct {
    Home home;
    const GArray *block; // in which it was first seen
    bool is_declared;
} Local;

typedef struct {
    const IrProgram *program;
    const char *prefix;
    Form form;
    GString *text;
    Local *locals;  // for each value
    bool has_masks; // of the function in hand
} Writer;

static inline bool function_has_masks(const Writer *writer, const IrFunction *function) {
    return writer->form == FORM_QUADS || function->needs_neighbours;
}

#define WRITE(writer, ...) g_string_append_printf((writer)->text, __VA_ARGS__)

const char *type_name_of(const Writer *writer, IrId id);
void write_value(Writer *writer, IrId id);
void write_function_name(Writer *writer, guint index);

// Any instruction that does not end a block.
void write_instruction(Writer *writer, const IrInstruction *instruction);
