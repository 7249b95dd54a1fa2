#include "spirv/usage.h"

#include <spirv/unified1/GLSL.std.450.h>

static Usage *root_of(const Module *module, Usage *all, uint32_t pointer) {
    return &all[all[module_id(module, pointer)].root];
}

static void note_chain(const Module *module, Usage *all, const Instruction *chain) {
    all[chain->id].root = all[module_id(module, operand_of(chain, 0))].root;
    for (guint i = 1; i < chain->operand_count; i++)
        root_of(module, all, chain->id)->is_indexed |= !module_is_constant(module, chain->operands[i]);
}

// A local variable is undefined before its first store, so that store may as well have come first. A global
// one starts as zero, and gets its initial value in the entry.
static void note_store(const Module *module, Usage *all, const Instruction *store, bool is_in_entry) {
    const Instruction *target = module_definition(module, operand_of(store, 0));
    Usage *usage = root_of(module, all, target->id);
    bool comes_first = target->opcode == SpvOpVariable && usage->loads == 0 &&
                       (operand_of(target, 0) == SpvStorageClassFunction || is_in_entry);
    usage->stores++;
    if (comes_first && module_is_constant(module, operand_of(store, 1)))
        usage->constant = operand_of(store, 1);
}

static void note_instruction(const Module *module, Usage *all, const Instruction *instruction,
                             uint32_t function) {
    switch (instruction->opcode) {
    case SpvOpVariable:
    case SpvOpFunctionParameter: all[instruction->id].root = instruction->id; break;
    case SpvOpAccessChain:
    case SpvOpInBoundsAccessChain: note_chain(module, all, instruction); break;
    case SpvOpLoad: root_of(module, all, operand_of(instruction, 0))->loads++; break;
    case SpvOpStore: note_store(module, all, instruction, function == module->entry); break;
    case SpvOpKill: all[function].may_discard = true; break;
    case SpvOpExtInst:
        if (operand_of(instruction, 1) == GLSLstd450Modf)
            root_of(module, all, operand_of(instruction, 3))->stores++;
        break;
    case SpvOpFunctionCall:
        for (guint i = 1; i < instruction->operand_count; i++)
            if (module_type_of(module, instruction->operands[i])->opcode == SpvOpTypePointer)
                root_of(module, all, instruction->operands[i])->calls++;
        break;
    default: break;
    }
}

// glslang passes a variable of its own for each argument, and reads it afterwards only for `out` and `inout`.
static void note_read_back(const Module *module, Usage *all, const Instruction *call) {
    guint first_parameter = module->definitions[module_id(module, operand_of(call, 0))];
    for (guint i = 1; i < call->operand_count && first_parameter + i <= module->instructions->len; i++) {
        const Instruction *parameter = module_instruction(module, first_parameter + i - 1);
        const Usage *given = root_of(module, all, call->operands[i]);
        const Instruction *variable = module_definition(module, given->root);
        bool is_local =
            variable->opcode == SpvOpVariable && operand_of(variable, 0) == SpvStorageClassFunction;
        all[parameter->id].is_read_back |= !is_local || given->loads > 0 || given->calls > 1;
    }
}

Usage *usage_find(const Module *module) {
    Usage *all = g_new0(Usage, module->bound);
    uint32_t function = 0;
    for (guint i = 0; i < module->instructions->len; i++) {
        const Instruction *instruction = module_instruction(module, i);
        if (instruction->opcode == SpvOpFunction) function = instruction->id;
        note_instruction(module, all, instruction, function);
    }
    for (guint i = 0; i < module->instructions->len; i++)
        if (module_instruction(module, i)->opcode == SpvOpFunctionCall)
            note_read_back(module, all, module_instruction(module, i));
    return all;
}
