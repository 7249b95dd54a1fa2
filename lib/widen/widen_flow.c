// Calls, blocks and the values that meet in them.
#include "widen/widening.h"

#define MAX_CALL_DEPTH 200

// One call of a function.
typedef struct {
    Widening *widening;
    GHashTable *blocks;   // label -> 1 + index
    GHashTable *meetings; // the id of a phi, or of the function for its result -> Held
    const Instruction *function;
    uint32_t label;
    guint exit;
} Call;

static guint new_block(Widening *widening) {
    g_ptr_array_add(widening->function->blocks, ir_block_new());
    return widening->function->blocks->len - 1;
}

static guint block_of(Call *call, uint32_t label) {
    if (!g_hash_table_contains(call->blocks, GUINT_TO_POINTER(label)))
        g_hash_table_insert(call->blocks, GUINT_TO_POINTER(label),
                            GUINT_TO_POINTER(1 + new_block(call->widening)));
    return GPOINTER_TO_UINT(g_hash_table_lookup(call->blocks, GUINT_TO_POINTER(label))) - 1;
}

static void go_on_in(Widening *widening, guint block) {
    widening->block = widening->function->blocks->pdata[block];
}

static void add_move(Widening *widening, IrId to, IrId from) {
    append(widening, (IrInstruction){IR_MOVE, .result_count = 1, .results = &to, .operand_count = 1,
                                     .operands = &from});
}

// The variables in which values meet. A private pointer has one, for its place in its array.
static Held *meeting_of(Call *call, const Instruction *owner) {
    Held *meeting = g_hash_table_lookup(call->meetings, GUINT_TO_POINTER(owner->id));
    if (meeting) return meeting;
    Shape shape = shape_of_type(call->widening, owner->type);
    meeting = g_new0(Held, 1);
    meeting->place.is_private = is_private_pointer(call->widening, owner->type);
    for (; meeting->parts.count < shape.count; meeting->parts.count++)
        meeting->parts.at[meeting->parts.count] =
            new_variable(call->widening, meeting->place.is_private ? IR_INT : shape.type);
    g_hash_table_insert(call->meetings, GUINT_TO_POINTER(owner->id), meeting);
    return meeting;
}

static bool points_to_words(const Widening *widening, uint32_t type) {
    return facts_of(widening->layouts, operand_of(definition_of(widening, type), 1))->alignment >= 4;
}

static void bring(Call *call, const Instruction *owner, uint32_t id) {
    Widening *widening = call->widening;
    Held *meeting = meeting_of(call, owner);
    if (!meeting->place.is_private) {
        Parts parts = parts_of(widening, id);
        for (guint i = 0; i < meeting->parts.count; i++)
            add_move(widening, meeting->parts.at[i], part_at(&parts, i));
        return;
    }
    if (definition_of(widening, id)->opcode == SpvOpUndef) return;
    Place place = held_of(widening, id)->place;
    if (!place.array || (meeting->is_known && meeting->place.array != place.array))
        refuse(widening, "it has a private pointer that can point to one of several variables");
    if (points_to_words(widening, owner->type) && (place.splits_words || place.offset % 4))
        refuse(widening, "it has a private pointer that may not be aligned");
    meeting->is_known = true;
    meeting->place.array = place.array;
    IrId offset = whole_number(widening, IR_INT, place.offset);
    add_move(widening, meeting->parts.at[0],
             place.base ? FORMULA(widening, IR_INT, "$0 + $1", place.base, offset) : offset);
}

static Held take(Call *call, const Instruction *owner) {
    Widening *widening = call->widening;
    Held *meeting = meeting_of(call, owner);
    Parts parts = meeting->parts;
    for (guint i = 0; i < parts.count; i++) {
        parts.at[i] = new_variable(widening, ir_value(widening->program, parts.at[i])->type);
        add_move(widening, parts.at[i], meeting->parts.at[i]);
    }
    if (!meeting->place.is_private) return held_from_parts(widening, owner->type, parts);
    meeting->is_known = true;
    return (Held){.place = {meeting->place.array, meeting->place.array ? parts.at[0] : 0, .is_private = true,
                            .splits_words = !points_to_words(widening, owner->type)}};
}

// Fills the phis that the label begins with, and returns its block.
static guint way_to(Call *call, uint32_t label) {
    const Module *module = call->widening->module;
    for (guint at = module->definitions[module_id(module, label)]; at < module->instructions->len; at++) {
        const Instruction *phi = module_instruction(module, at);
        if (phi->opcode != SpvOpPhi) break;
        for (guint i = 1; i < phi->operand_count; i += 2)
            if (phi->operands[i] == call->label) bring(call, phi, phi->operands[i - 1]);
    }
    return block_of(call, label);
}

static void add_jump(Widening *widening, guint target) {
    append(widening, (IrInstruction){IR_JUMP, .targets = {target}});
}

static void add_branch(Widening *widening, IrId condition, guint if_true, guint if_false) {
    append(widening, (IrInstruction){IR_BRANCH, .targets = {if_true, if_false}, .operand_count = 1,
                                     .operands = &condition});
}

static void widen_switch(Call *call, const Instruction *choice) {
    Widening *widening = call->widening;
    IrId selector = operand_parts(widening, choice, 0).at[0];
    IrType type = operand_shape(widening, choice, 0).type;
    guint words = type == IR_LONG ? 2 : 1;
    for (guint i = 2; i + words < choice->operand_count; i += words + 1) {
        uint64_t number = choice->operands[i] | (words == 2 ? (uint64_t)choice->operands[i + 1] << 32 : 0);
        IrId matches = FORMULA(widening, IR_BOOL, "rc_convert#(int, $0 == $1)", selector,
                               whole_number(widening, type, number));
        guint target = way_to(call, choice->operands[i + words]);
        guint next = new_block(widening);
        add_branch(widening, matches, target, next);
        go_on_in(widening, next);
    }
    add_jump(widening, way_to(call, operand_of(choice, 1)));
}

static void end_block(Call *call, const Instruction *end) {
    Widening *widening = call->widening;
    if (end->opcode == SpvOpReturnValue) bring(call, call->function, operand_of(end, 0));
    if (end->opcode == SpvOpBranchConditional) {
        guint if_true = way_to(call, operand_of(end, 1));
        guint if_false = way_to(call, operand_of(end, 2));
        add_branch(widening, operand_parts(widening, end, 0).at[0], if_true, if_false);
    } else if (end->opcode == SpvOpSwitch) {
        widen_switch(call, end);
    } else {
        add_jump(widening, end->opcode == SpvOpBranch ? way_to(call, operand_of(end, 0)) : call->exit);
    }
}

static Held call_function(Widening *widening, const Instruction *call) {
    guint count = MAX(call->operand_count, 1) - 1;
    g_autofree Held *arguments = g_new(Held, count);
    for (guint i = 0; i < count; i++) arguments[i] = *held_of(widening, call->operands[i + 1]);
    return widen_call(widening, definition_of(widening, operand_of(call, 0)), arguments, count);
}

Held widen_instruction(Widening *widening, const Instruction *instruction) {
    Held held = {0};
    if (widen_memory(widening, instruction, &held) || widen_image(widening, instruction, &held)) return held;
    Parts parts = {0};
    if (!widen_vectors(widening, instruction, &parts) && !widen_arithmetic(widening, instruction, &parts) &&
        !widen_library(widening, instruction, &parts) && !widen_atomic(widening, instruction, &parts))
        refuse_instruction(widening, instruction);
    return held_from_parts(widening, instruction->type, parts);
}

// A struct that is passed by value comes as a pointer, and the function may change it.
static Held take_argument(Widening *widening, const Instruction *parameter, Held argument) {
    if (!facts_of(widening->layouts, parameter->id)->is_by_value) return argument;
    uint32_t type = operand_of(definition_of(widening, parameter->type), 1);
    Place copy = new_private(widening, type);
    copy_bytes(widening, copy, argument.place, facts_of(widening->layouts, type)->bytes);
    return (Held){.place = copy};
}

static Held widen_step(Call *call, const Instruction *instruction) {
    Widening *widening = call->widening;
    switch (instruction->opcode) {
    case SpvOpLine:
    case SpvOpNoLine:
    case SpvOpLoopMerge:
    case SpvOpSelectionMerge: break;
    case SpvOpLabel:
        if (call->label) go_on_in(widening, block_of(call, instruction->id));
        call->label = instruction->id;
        break;
    case SpvOpPhi: return take(call, instruction);
    case SpvOpFunctionCall: return call_function(widening, instruction);
    default:
        if (instruction->opcode < SpvOpBranch || instruction->opcode > SpvOpUnreachable)
            return widen_instruction(widening, instruction);
        end_block(call, instruction);
    }
    return (Held){0};
}

Held widen_call(Widening *widening, const Instruction *function, const Held *arguments, guint count) {
    const Module *module = widening->module;
    g_autoptr(GHashTable) blocks = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) meetings = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    Call call = {widening, blocks, meetings, function, .exit = new_block(widening)};
    if (++widening->depth > MAX_CALL_DEPTH) refuse(widening, "a function calls itself");
    guint first = module->definitions[function->id];
    guint end = first;
    for (; end < module->instructions->len && !widening->has_refused; end++) {
        const Instruction *instruction = module_instruction(module, end);
        if (instruction->opcode == SpvOpFunctionEnd) break;
        bool is_parameter = instruction->opcode == SpvOpFunctionParameter && end - first < count;
        Held held = is_parameter ? take_argument(widening, instruction, arguments[end - first])
                                 : widen_step(&call, instruction);
        held.is_known = true;
        if (instruction->id) widening->held[instruction->id] = held;
    }
    // The next call must not see this one's values.
    for (guint i = first; i < end; i++) widening->held[module_instruction(module, i)->id].is_known = false;
    if (!call.label) refuse(widening, "it calls %.100s, which lanes lack", module_name(module, function->id));
    widening->depth--;
    go_on_in(widening, call.exit);
    return definition_of(widening, function->type)->opcode == SpvOpTypeVoid ? (Held){0}
                                                                            : take(&call, function);
}
