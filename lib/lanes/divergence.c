#include "lanes/divergence.h"

// Facts only ever grow, so the search ends when a round adds none.
typedef struct {
    Divergence *divergence;
    bool has_grown;
} Search;

bool needs_mask(const Divergence *divergence, const FunctionFlow *flow, guint block, IrId id) {
    const GArray *waiting = flow->waiting->pdata[block];
    if (!is_variable(divergence->program, id)) return waiting->len > 0 || !flow->is_entry;
    for (guint i = 0; i < waiting->len; i++)
        if (list_holds(flow->live->pdata[list_at(waiting, i)], id)) return true;
    return false;
}

bool instruction_varies(const Divergence *divergence, const IrInstruction *instruction) {
    IrKind kind = instruction->kind;
    if (kind == IR_DERIVATIVE || kind == IR_POSITION || kind == IR_LANE_ACTION || kind == IR_HOST)
        return true;
    for (guint i = 0; i < instruction->operand_count; i++)
        if (divergence->varies[instruction->operands[i]]) return true;
    return false;
}

static void mark_varying(Search *search, IrId id) {
    search->has_grown |= !search->divergence->varies[id];
    search->divergence->varies[id] = true;
}

static void follow_call(Search *search, const IrInstruction *call) {
    const Divergence *divergence = search->divergence;
    const IrFunction *callee = divergence->program->functions->pdata[call->number];
    const IrInstruction *end = end_of(callee, callee->blocks->len - 1);
    for (guint i = 0; i < call->operand_count; i++) {
        if (ir_value(divergence->program, call->operands[i])->type == IR_ARRAY)
            mark_varying(search, call->operands[i]);
        if (divergence->varies[call->operands[i]]) mark_varying(search, list_at(callee->inputs, i));
    }
    for (guint i = 0; i < call->result_count; i++)
        if (divergence->varies[end->operands[i]]) mark_varying(search, call->results[i]);
}

static void follow_instruction(Search *search, const FunctionFlow *flow, guint block,
                               const IrInstruction *instruction) {
    const Divergence *divergence = search->divergence;
    IrKind kind = instruction->kind;
    bool varies = kind != IR_CALL && instruction_varies(divergence, instruction);
    bool changes_array = kind == IR_STORE || kind == IR_COPY || kind == IR_ZERO;
    const IrId *written = changes_array ? instruction->operands : instruction->results;
    if (kind == IR_CALL) follow_call(search, instruction);
    for (guint i = 0; i < (changes_array ? 1 : instruction->result_count); i++)
        if (!divergence->varies[written[i]] && (varies || needs_mask(divergence, flow, block, written[i])))
            mark_varying(search, written[i]);
}

static void add_waiting(Search *search, FunctionFlow *flow, guint block, guint awaited) {
    GArray *waiting = flow->waiting->pdata[block];
    flow->is_awaited[awaited] = true;
    if (awaited == block || list_holds(waiting, awaited)) return;
    guint place = 0;
    while (place < waiting->len && list_at(waiting, place) < awaited) place++;
    g_array_insert_val(waiting, place, awaited);
    search->has_grown = true;
}

// The pixels of the block go to these targets, of which there may be none, and the earliest block runs next.
static void follow_jump(Search *search, FunctionFlow *flow, guint block, const guint *targets, guint count) {
    const GArray *waiting = flow->waiting->pdata[block];
    guint next = waiting->len ? list_at(waiting, 0) : G_MAXUINT;
    for (guint i = 0; i < count; i++) next = MIN(next, targets[i]);
    for (guint i = 0; i < count; i++)
        if (count > 1 || targets[i] != next) add_waiting(search, flow, next, targets[i]);
    for (guint i = 0; i < waiting->len; i++) add_waiting(search, flow, next, list_at(waiting, i));
}

static void follow_block(Search *search, FunctionFlow *flow, guint index, const GArray *block) {
    const IrInstruction *end = ir_block_end(block);
    FOR_EACH_INSTRUCTION (instruction, block) follow_instruction(search, flow, index, instruction);
    // It is skipped if no pixel turns out to wait for it.
    if (flow->is_awaited[index]) follow_jump(search, flow, index, NULL, 0);
    if (end->kind == IR_BRANCH && search->divergence->varies[end->operands[0]])
        follow_jump(search, flow, index, end->targets, 2);
    else
        for (guint k = 0; k < ir_target_count(end); k++)
            follow_jump(search, flow, index, &end->targets[k], 1);
}

static void mark_pixel_inputs(Search *search) {
    const IrProgram *program = search->divergence->program;
    guint input = 0;
    for (guint i = 0; i < program->ports->len; i++) {
        const IrPort *port = &g_array_index(program->ports, IrPort, i);
        for (guint k = 0; port->is_used && k < port->types->len; k++, input++)
            if (port->kind == PORT_INPUT) mark_varying(search, list_at(ir_entry(program)->inputs, input));
    }
}

Divergence divergence_find(const IrProgram *program) {
    guint count = program->functions->len;
    Divergence divergence = {program, g_new0(bool, program->values->len), g_new(FunctionFlow, count)};
    for (guint i = 0; i < count; i++) {
        const IrFunction *function = program->functions->pdata[i];
        divergence.flows[i] = (FunctionFlow){find_live_variables(program, function),
                                             lists_new(function->blocks->len, sizeof(guint)),
                                             g_new0(bool, function->blocks->len), i + 1 == count};
    }
    Search search = {&divergence, true};
    mark_pixel_inputs(&search);
    while (search.has_grown) {
        search.has_grown = false;
        for (guint i = count; i-- > 0;) {
            const GPtrArray *blocks = ((IrFunction *)program->functions->pdata[i])->blocks;
            for (guint k = 0; k < blocks->len; k++)
                follow_block(&search, &divergence.flows[i], k, blocks->pdata[k]);
        }
    }
    return divergence;
}

void divergence_clear(Divergence *divergence) {
    for (guint i = 0; i < divergence->program->functions->len; i++) {
        g_ptr_array_unref(divergence->flows[i].live);
        g_ptr_array_unref(divergence->flows[i].waiting);
        g_free(divergence->flows[i].is_awaited);
    }
    g_free(divergence->flows);
    g_free(divergence->varies);
}
