// How values pass to and from functions. A small argument is copied in as scalars, and copied out again if
// some caller reads it back. A large one is an array that the caller owns, and so is a large result.
#include "spirv/lowering.h"

#include <string.h>

static bool is_pointer(const Lowering *lowering, const Instruction *parameter) {
    return result_type(lowering, parameter)->opcode == SpvOpTypePointer;
}

static const ModuleType *passed_type(const Lowering *lowering, const Instruction *parameter) {
    const ModuleType *type = result_type(lowering, parameter);
    return is_pointer(lowering, parameter) ? module_type(lowering->module, type->element) : type;
}

static bool is_copied_out(const Lowering *lowering, const Instruction *parameter) {
    const ModuleType *type = passed_type(lowering, parameter);
    return is_pointer(lowering, parameter) && lowering->usage[parameter->id].is_read_back &&
           type->words <= MAX_SPLIT_WORDS && !type->has_sampler;
}

// NULL after the last.
static const Instruction *parameter_of(const Lowering *lowering, const Instruction *function, guint index) {
    guint at = lowering->module->definitions[function->id] + index;
    if (at >= lowering->module->instructions->len) return NULL;
    const Instruction *parameter = module_instruction(lowering->module, at);
    return parameter->opcode == SpvOpFunctionParameter ? parameter : NULL;
}

static void append_value(GArray *ids, Value value) {
    if (value.array)
        g_array_append_val(ids, value.array);
    else
        g_array_append_vals(ids, value.parts, value.count);
}

Pointer lower_parameters(Lowering *lowering, const Instruction *function, GArray *inputs) {
    const Instruction *parameter = NULL;
    for (guint i = 0; (parameter = parameter_of(lowering, function, i)); i++) {
        const ModuleType *type = passed_type(lowering, parameter);
        Lowered *known = lowered(lowering, parameter->id);
        Value given = new_storage(lowering, type, IR_LOCAL, false);
        append_value(inputs, given);
        known->value = given;
        known->pointer = (Pointer){.storage = given, .type = type};
        if (given.array || !lowering->usage[parameter->id].is_indexed) continue;
        known->pointer.storage = new_storage(lowering, type, IR_LOCAL, true);
        store(lowering, known->pointer, given);
    }
    const ModuleType *type = result_type(lowering, function);
    Value result = new_storage(lowering, type, IR_LOCAL, false);
    if (result.array) append_value(inputs, result);
    return (Pointer){.storage = result, .type = type};
}

void lower_exit(Lowering *lowering, const Instruction *function, Pointer result) {
    g_autoptr(GArray) outputs = g_array_new(false, false, sizeof(IrId));
    if (!result.storage.array) append_value(outputs, result.storage);
    const Instruction *parameter = NULL;
    for (guint i = 0; (parameter = parameter_of(lowering, function, i)); i++)
        if (is_copied_out(lowering, parameter))
            append_value(outputs, load(lowering, lowered(lowering, parameter->id)->pointer));
    add_instruction(lowering, (IrInstruction){IR_RETURN, .operand_count = outputs->len,
                                              .operands = (IrId *)outputs->data});
}

// A variable that only this call fills is an `out` argument, which browsers zero on entry.
static Value pass_pointer(Lowering *lowering, uint32_t id, const ModuleType *type) {
    Pointer pointer = lowered(lowering, id)->pointer;
    const Usage *usage = &lowering->usage[module_id(lowering->module, id)];
    const Instruction *variable = module_definition(lowering->module, id);
    bool is_out = variable->opcode == SpvOpVariable && operand_of(variable, 0) == SpvStorageClassFunction &&
                  usage->stores == 0 && usage->calls == 1;
    if (type->words <= MAX_SPLIT_WORDS) return is_out ? zero_value(lowering, type) : load(lowering, pointer);
    if (is_out)
        add_instruction(lowering,
                        (IrInstruction){IR_ZERO, .operand_count = 1, .operands = &pointer.storage.array});
    return pointer.storage;
}

static void pass_arguments(Lowering *lowering, const Instruction *call, const Instruction *function,
                           GArray *operands) {
    const Instruction *parameter = NULL;
    for (guint i = 0; !lowering->has_failed && (parameter = parameter_of(lowering, function, i)); i++) {
        const ModuleType *type = passed_type(lowering, parameter);
        uint32_t id = operand_of(call, i + 1);
        Value value =
            is_pointer(lowering, parameter) ? pass_pointer(lowering, id, type) : value_of(lowering, id);
        if (value.array && !is_pointer(lowering, parameter)) value = copy_of(lowering, type, value);
        if (value.count != type->words) lowering_fail_damaged(lowering);
        append_value(operands, value);
    }
}

static const char *host_name(Lowering *lowering, uint32_t function) {
    const char *name = module_name(lowering->module, function);
    if (!g_str_has_prefix(name, HOST_FUNCTION_PREFIX)) return NULL;
    name += strlen(HOST_FUNCTION_PREFIX);
    return g_string_chunk_insert_len(lowering->program->names, name, (gssize)strspn(name, G_CSET_a_2_z "_"));
}

Value lower_call(Lowering *lowering, const Instruction *call) {
    const Instruction *function = module_definition(lowering->module, operand_of(call, 0));
    const char *host = host_name(lowering, function->id);
    guint number = lowered(lowering, function->id)->function;
    if (number == 0) lowering_fail_damaged(lowering);
    if (lowering->has_failed) return (Value){0};
    g_autoptr(GArray) operands = g_array_new(false, false, sizeof(IrId));
    g_autoptr(GArray) results = g_array_new(false, false, sizeof(IrId));
    g_autofree Value *outputs = g_new0(Value, call->operand_count);
    pass_arguments(lowering, call, function, operands);
    Value result = new_storage(lowering, result_type(lowering, function), IR_LOCAL, false);
    append_value(result.array ? operands : results, result);
    const Instruction *parameter = NULL;
    for (guint i = 0; i + 1 < call->operand_count && (parameter = parameter_of(lowering, function, i)); i++) {
        if (!is_copied_out(lowering, parameter)) continue;
        outputs[i] = new_storage(lowering, passed_type(lowering, parameter), IR_LOCAL, false);
        append_value(results, outputs[i]);
    }

    add_instruction(lowering,
                    (IrInstruction){host ? IR_HOST : IR_CALL, host, number - 1, .result_count = results->len,
                                    .results = (IrId *)results->data, .operand_count = operands->len,
                                    .operands = (IrId *)operands->data});
    for (guint i = 0; i + 1 < call->operand_count; i++)
        if (outputs[i].count) store(lowering, lowered(lowering, call->operands[i + 1])->pointer, outputs[i]);
    return result;
}
