// Functions and their blocks.
#include "spirv/lowering.h"

// Far beyond any real shader, and within any thread's stack.
#define MAX_CALL_DEPTH 256

// While a function is lowered, a jump's target is the id of a label, or one of these.
#define TARGET_EXIT 0
#define TARGET_NEXT G_MAXUINT

typedef struct {
    Lowering *lowering;
    IrFunction *function;
    Pointer result;
    uint32_t label;
    GHashTable *phis; // from a label to a GPtrArray of the OpPhi that name it
    bool may_discard;
} Body;

static void start_block(Body *body) {
    body->lowering->block = ir_block_new();
    g_ptr_array_add(body->function->blocks, body->lowering->block);
}

static void add_jump(Body *body, guint target) {
    add_instruction(body->lowering, (IrInstruction){IR_JUMP, .targets = {target}});
    body->lowering->block = NULL;
}

static void add_branch(Body *body, IrId condition, guint if_true, guint if_false) {
    add_instruction(body->lowering, (IrInstruction){IR_BRANCH, .targets = {if_true, if_false},
                                                    .operand_count = 1, .operands = &condition});
    body->lowering->block = NULL;
}

// Each OpPhi has a variable, which the blocks before it fill.
static void note_phi(Body *body, const Instruction *phi) {
    const ModuleType *type = result_type(body->lowering, phi);
    lowered(body->lowering, phi->id)->pointer =
        (Pointer){.storage = new_storage(body->lowering, type, IR_LOCAL, false), .type = type};
    for (guint i = 1; i < phi->operand_count; i += 2) {
        void *label = GUINT_TO_POINTER(phi->operands[i]);
        if (!g_hash_table_contains(body->phis, label))
            g_hash_table_insert(body->phis, label, g_ptr_array_new());
        g_ptr_array_add(g_hash_table_lookup(body->phis, label), (void *)phi);
    }
}

static void fill_phis(Body *body) {
    Lowering *lowering = body->lowering;
    const GPtrArray *phis = g_hash_table_lookup(body->phis, GUINT_TO_POINTER(body->label));
    for (guint i = 0; phis && i < phis->len; i++) {
        const Instruction *phi = phis->pdata[i];
        for (guint k = 1; k < phi->operand_count && lowering_spend(lowering, 1); k += 2)
            if (phi->operands[k] == body->label)
                store(lowering, lowered(lowering, phi->id)->pointer, operand_value(lowering, phi, k - 1));
    }
}

static void lower_switch(Body *body, const Instruction *instruction) {
    Lowering *lowering = body->lowering;
    IrId selector = part_of(lowering, operand_value(lowering, instruction, 0), 0);
    for (guint i = 2; i + 1 < instruction->operand_count; i += 2) {
        IrId matches =
            COMPUTE(lowering, IR_BOOL, "==", selector, int_constant(lowering, instruction->operands[i]));
        add_branch(body, matches, instruction->operands[i + 1], TARGET_NEXT);
        start_block(body);
    }
    add_jump(body, operand_of(instruction, 1));
}

// Returns false if the instruction does not end a block.
static bool lower_end_of_block(Body *body, const Instruction *instruction) {
    Lowering *lowering = body->lowering;
    SpvOp opcode = instruction->opcode;
    if (opcode < SpvOpBranch || opcode > SpvOpUnreachable) return false;
    fill_phis(body);
    if (opcode == SpvOpKill)
        add_move(lowering, lowering->discarded, ir_constant(lowering->program, IR_BOOL, 1));
    if (opcode == SpvOpReturnValue) store(lowering, body->result, operand_value(lowering, instruction, 0));
    if (opcode == SpvOpBranchConditional)
        add_branch(body, part_of(lowering, operand_value(lowering, instruction, 0), 0),
                   operand_of(instruction, 1), operand_of(instruction, 2));
    else if (opcode == SpvOpSwitch)
        lower_switch(body, instruction);
    else
        add_jump(body, opcode == SpvOpBranch ? operand_of(instruction, 0) : TARGET_EXIT);
    return true;
}

static Value call_and_follow_discard(Body *body, const Instruction *call) {
    Value result = lower_call(body->lowering, call);
    if (!lowered(body->lowering, operand_of(call, 0))->may_discard) return result;
    body->may_discard = true;
    add_branch(body, body->lowering->discarded, TARGET_EXIT, TARGET_NEXT);
    start_block(body);
    return result;
}

static void lower_label(Body *body, const Instruction *label) {
    if (body->lowering->block) add_jump(body, TARGET_NEXT);
    start_block(body);
    body->label = label->id;
    lowered(body->lowering, label->id)->block = body->function->blocks->len;
}

static void lower_instruction(Body *body, const Instruction *instruction) {
    Lowering *lowering = body->lowering;
    Value result = {0};
    switch (instruction->opcode) {
    case SpvOpNop:
    case SpvOpLine:
    case SpvOpNoLine:
    case SpvOpLoopMerge:
    case SpvOpSelectionMerge:
    case SpvOpFunctionParameter: return;
    case SpvOpLabel: lower_label(body, instruction); return;
    case SpvOpPhi: result = load(lowering, lowered(lowering, instruction->id)->pointer); break;
    case SpvOpFunctionCall: result = call_and_follow_discard(body, instruction); break;
    default:
        if (lower_end_of_block(body, instruction)) return;
        if (instruction->type && result_type(lowering, instruction)->opcode == SpvOpNop)
            lowering_fail(lowering,
                          "it uses a type that WebGL 2 lacks, such as double; keep to 32-bit numbers");
        else if (!lower_memory(lowering, instruction, &result) &&
                 !lower_arithmetic(lowering, instruction, &result) &&
                 !lower_linear(lowering, instruction, &result) &&
                 !lower_library(lowering, instruction, &result) &&
                 !lower_texture(lowering, instruction, &result))
            lowering_fail(
                lowering,
                "it uses something that WebGL 2 lacks, such as textureGather or an atomic (SPIR-V's "
                "instruction %u); keep to GLSL ES 3.00",
                instruction->opcode);
    }
    if (instruction->id) lowered(lowering, instruction->id)->value = result;
}

static void resolve_targets(Body *body) {
    const GPtrArray *blocks = body->function->blocks;
    for (guint i = 0; !body->lowering->has_failed && i + 1 < blocks->len; i++) {
        IrInstruction *end = ir_block_end(blocks->pdata[i]);
        for (guint k = 0; k < (end->kind == IR_BRANCH ? 2U : 1U); k++) {
            guint number =
                end->targets[k] == TARGET_NEXT ? i + 2 : lowered(body->lowering, end->targets[k])->block;
            if (end->targets[k] == TARGET_EXIT) number = blocks->len;
            if (number < 2 || number > blocks->len) lowering_fail_damaged(body->lowering);
            end->targets[k] = number - 1;
        }
    }
}

// The index of its OpFunctionEnd, or of the module's last instruction.
static guint end_of_function(const Module *module, guint first) {
    guint end = MIN(first, module->instructions->len - 1);
    while (end + 1 < module->instructions->len && module_instruction(module, end)->opcode != SpvOpFunctionEnd)
        end++;
    return end;
}

static void lower_body(Lowering *lowering, const Instruction *function, guint first, guint end) {
    g_autoptr(GHashTable) phis = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref);
    Body body = {lowering, ir_function_new(module_name(lowering->module, function->id)), .phis = phis,
                 .may_discard = lowering->usage[function->id].may_discard};
    g_ptr_array_add(lowering->program->functions, body.function);
    start_block(&body);
    body.result = lower_parameters(lowering, function, body.function->inputs);
    for (guint i = first; i < end && !lowering->has_failed; i++)
        if (module_instruction(lowering->module, i)->opcode == SpvOpPhi)
            note_phi(&body, module_instruction(lowering->module, i));
    for (guint i = first; i < end && !lowering->has_failed; i++) {
        lowering->next = module_instruction(lowering->module, i + 1);
        lower_instruction(&body, module_instruction(lowering->module, i));
    }
    if (lowering->block) add_jump(&body, TARGET_EXIT);
    start_block(&body);
    lower_exit(lowering, function, body.result);
    resolve_targets(&body);
    lowered(lowering, function->id)->function = lowering->program->functions->len;
    lowered(lowering, function->id)->may_discard = body.may_discard;
}

static void lower_with_callees(Lowering *lowering, uint32_t id, int depth) {
    const Module *module = lowering->module;
    const Instruction *function = module_definition(module, id);
    if (function->opcode != SpvOpFunction) lowering_fail_damaged(lowering);
    if (depth > MAX_CALL_DEPTH)
        lowering_fail(lowering, "its calls nest over %d deep; use a loop", MAX_CALL_DEPTH);
    if (lowering->has_failed || lowered(lowering, id)->function) return;
    guint first = module->definitions[id];
    guint end = end_of_function(module, first);
    for (guint i = first; i < end && lowering_spend(lowering, 1); i++)
        if (module_instruction(module, i)->opcode == SpvOpFunctionCall)
            lower_with_callees(lowering, operand_of(module_instruction(module, i), 0), depth + 1);
    if (!lowering->has_failed) lower_body(lowering, function, first, end);
}

void lower_functions(Lowering *lowering) {
    lower_with_callees(lowering, lowering->module->entry, 0);
}
