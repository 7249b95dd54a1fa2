#include "spirv/ir.h"

#include <string.h>

#define NAME_BLOCK_BYTES 1024
#define MAX_NAME_LETTERS 32

static void clear_value(void *value) {
    g_free(((IrValue *)value)->table);
}

static void clear_port(void *data) {
    IrPort *port = data;
    g_free(port->name);
    g_free(port->initial);
    g_array_unref(port->types);
}

static guint hash_constant(const void *value) {
    return g_int64_hash(&((const IrValue *)value)->bits);
}

static gboolean are_equal_constants(const void *first, const void *second) {
    const IrValue *a = first;
    const IrValue *b = second;
    return a->type == b->type && a->bits == b->bits;
}

IrProgram *ir_new(void) {
    IrProgram *program = g_new(IrProgram, 1);
    *program =
        (IrProgram){.values = g_array_new(false, false, sizeof(IrValue)),
                    .functions = g_ptr_array_new_with_free_func(ir_function_free),
                    .ports = g_array_new(false, false, sizeof(IrPort)),
                    .constants = g_hash_table_new_full(hash_constant, are_equal_constants, g_free, NULL),
                    .names = g_string_chunk_new(NAME_BLOCK_BYTES),
                    .lists = g_ptr_array_new_with_free_func(g_free)};
    g_array_set_clear_func(program->values, clear_value);
    g_array_set_clear_func(program->ports, clear_port);
    ir_add_value(program, (IrValue){IR_INT, IR_CONSTANT, .bits = 0});
    return program;
}

void ir_free(IrProgram *program) {
    if (!program) return;
    g_array_unref(program->values);
    g_ptr_array_unref(program->functions);
    g_array_unref(program->ports);
    g_hash_table_unref(program->constants);
    g_string_chunk_free(program->names);
    g_ptr_array_unref(program->lists);
    g_free(program);
}

IrId ir_add_value(IrProgram *program, IrValue value) {
    g_array_append_val(program->values, value);
    return program->values->len - 1;
}

IrId ir_constant(IrProgram *program, IrType type, uint64_t bits) {
    IrValue key = {type, IR_CONSTANT, .bits = bits};
    IrId id = GPOINTER_TO_UINT(g_hash_table_lookup(program->constants, &key));
    if (id) return id;
    id = ir_add_value(program, key);
    g_hash_table_insert(program->constants, g_memdup2(&key, sizeof key), GUINT_TO_POINTER(id));
    return id;
}

IrId *ir_list(IrProgram *program, const IrId *ids, guint count) {
    if (count == 0) return NULL;
    IrId *list = g_new0(IrId, count);
    if (ids) memcpy(list, ids, count * sizeof *ids);
    g_ptr_array_add(program->lists, list);
    return list;
}

void ir_append(IrProgram *program, GArray *block, IrInstruction instruction) {
    instruction.results = ir_list(program, instruction.results, instruction.result_count);
    instruction.operands = ir_list(program, instruction.operands, instruction.operand_count);
    g_array_append_val(block, instruction);
}

void ir_append_move(IrProgram *program, GArray *block, IrId to, IrId from) {
    ir_append(
        program, block,
        (IrInstruction){IR_MOVE, .result_count = 1, .results = &to, .operand_count = 1, .operands = &from});
}

GArray *ir_block_new(void) {
    return g_array_new(false, false, sizeof(IrInstruction));
}

IrFunction *ir_function_new(const char *name) {
    IrFunction *function = g_new(IrFunction, 1);
    char *plain = g_strndup(name, MIN(strcspn(name, "("), MAX_NAME_LETTERS));
    *function = (IrFunction){.name = g_strcanon(plain, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS, '_'),
                             .inputs = g_array_new(false, false, sizeof(IrId)),
                             .blocks = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref)};
    return function;
}

void ir_function_free(void *data) {
    IrFunction *function = data;
    g_free(function->name);
    g_array_unref(function->inputs);
    g_ptr_array_unref(function->blocks);
    g_free(function);
}
