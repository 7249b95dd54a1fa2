#include "lanes/rename.h"

#include "lanes/liveness.h"

// A way into a block, with what each of that block's live variables holds on it.
typedef struct {
    guint source;
    IrId *values;
} Way;

typedef struct {
    IrProgram *program;
    IrFunction *function;
    GPtrArray *live;
    GPtrArray *ways;    // for each block, a GArray of Way
    guint *loop_ends;   // for each block
    guint *last_blocks; // of the loop that each block begins, or 0
    IrId **carried;     // for each such block, the new variable for each live one that the loop changes, or 0
    IrId *current;      // for each old variable
    guint *changed_in;  // for each old variable, the first block of the latest loop that was seen to write it
    IrId first_new;
    GArray *homes; // for each new variable, the block that makes it
} Renamer;

static IrId new_like(Renamer *renamer, IrId model, guint home) {
    IrProgram *program = renamer->program;
    IrId id = ir_add_value(program, (IrValue){.type = ir_value(program, model)->type, .place = IR_LOCAL});
    g_array_set_size(renamer->homes, id - renamer->first_new + 1);
    g_array_index(renamer->homes, guint, id - renamer->first_new) = home;
    return id;
}

static void add_move_before_end(Renamer *renamer, guint index, IrId to, IrId from) {
    GArray *block = renamer->function->blocks->pdata[index];
    IrInstruction end = *ir_block_end(block);
    g_array_set_size(block, block->len - 1);
    ir_append_move(renamer->program, block, to, from);
    g_array_append_val(block, end);
}

static bool has_left_its_loop(const Renamer *renamer, IrId id, guint block) {
    return id >= renamer->first_new && is_variable(renamer->program, id) &&
           renamer->loop_ends[list_at(renamer->homes, id - renamer->first_new)] < block;
}

static void note_changes_in_loop(Renamer *renamer, guint first) {
    for (guint i = first; i <= renamer->last_blocks[first]; i++)
        FOR_EACH_INSTRUCTION (instruction, (GArray *)renamer->function->blocks->pdata[i])
            for (guint k = 0; k < instruction->result_count; k++)
                renamer->changed_in[instruction->results[k]] = first;
}

static void enter_block(Renamer *renamer, guint index) {
    const GArray *live = renamer->live->pdata[index];
    const GArray *list = renamer->ways->pdata[index];
    const Way *ways = (const Way *)list->data;
    bool begins_loop = renamer->last_blocks[index] > 0;
    if (begins_loop) note_changes_in_loop(renamer, index);
    if (begins_loop) renamer->carried[index] = ir_list(renamer->program, NULL, live->len);
    for (guint i = 0; i < live->len; i++) {
        IrId variable = list_at(live, i);
        IrId value = list->len ? ways[0].values[i]
                               : ir_constant(renamer->program, ir_value(renamer->program, variable)->type, 0);
        bool is_carried = begins_loop && renamer->changed_in[variable] == index;
        bool is_new = is_carried || has_left_its_loop(renamer, value, index);
        for (guint k = 1; k < list->len; k++) is_new |= ways[k].values[i] != value;
        if (is_new) value = new_like(renamer, variable, index);
        for (guint k = 0; is_new && k < list->len; k++)
            add_move_before_end(renamer, ways[k].source, value, ways[k].values[i]);
        if (is_carried) renamer->carried[index][i] = value;
        renamer->current[variable] = value;
    }
}

static void rename_instructions(Renamer *renamer, guint index) {
    const IrProgram *program = renamer->program;
    GArray *block = renamer->function->blocks->pdata[index];
    guint kept = 0;
    FOR_EACH_INSTRUCTION (instruction, block) {
        for (guint k = 0; k < instruction->operand_count; k++)
            if (is_variable(program, instruction->operands[k]))
                instruction->operands[k] = renamer->current[instruction->operands[k]];
        if (instruction->kind == IR_MOVE && is_variable(program, instruction->results[0]) &&
            ir_value(program, instruction->operands[0])->place != IR_GLOBAL) {
            renamer->current[instruction->results[0]] = instruction->operands[0];
            continue;
        }
        for (guint k = 0; k < instruction->result_count; k++) {
            IrId old = instruction->results[k];
            if (is_variable(program, old))
                instruction->results[k] = renamer->current[old] = new_like(renamer, old, index);
        }
        *ir_instruction(block, kept++) = *instruction;
    }
    g_array_set_size(block, kept);
}

// The values are copied first, since one carried variable may take another's old value.
static void close_loop(Renamer *renamer, guint last, guint first) {
    const GArray *live = renamer->live->pdata[first];
    const IrId *carried = renamer->carried[first];
    g_autofree IrId *next = g_new0(IrId, live->len);
    for (guint i = 0; i < live->len; i++) {
        IrId value = renamer->current[list_at(live, i)];
        if (!carried[i] || value == carried[i]) continue;
        bool may_be_carried = value >= renamer->first_new && is_variable(renamer->program, value) &&
                              list_at(renamer->homes, value - renamer->first_new) == first;
        next[i] = may_be_carried ? new_like(renamer, value, last) : value;
        if (may_be_carried) add_move_before_end(renamer, last, next[i], value);
    }
    for (guint i = 0; i < live->len; i++)
        if (next[i]) add_move_before_end(renamer, last, carried[i], next[i]);
}

static void leave_block(Renamer *renamer, guint index) {
    IrInstruction end = *end_of(renamer->function, index);
    for (guint k = 0; k < ir_target_count(&end); k++) {
        if (end.targets[k] <= index) {
            close_loop(renamer, index, end.targets[k]);
            continue;
        }
        const GArray *live = renamer->live->pdata[end.targets[k]];
        Way way = {index, ir_list(renamer->program, NULL, live->len)};
        for (guint i = 0; i < live->len; i++) way.values[i] = renamer->current[list_at(live, i)];
        g_array_append_val(renamer->ways->pdata[end.targets[k]], way);
    }
}

void rename_values(IrProgram *program, IrFunction *function) {
    guint count = function->blocks->len;
    g_autoptr(GPtrArray) live = find_live_variables(program, function);
    g_autoptr(GPtrArray) ways = lists_new(count, sizeof(Way));
    g_autofree guint *loop_ends = find_loop_ends(function);
    g_autofree guint *last_blocks = g_new0(guint, count);
    g_autofree IrId **carried = g_new0(IrId *, count);
    g_autofree IrId *current = g_new0(IrId, program->values->len);
    g_autofree guint *changed_in = g_new0(guint, program->values->len);
    g_autoptr(GArray) homes = g_array_new(false, true, sizeof(guint));
    Renamer renamer = {program,     function, live,    ways,       loop_ends,
                       last_blocks, carried,  current, changed_in, program->values->len,
                       homes};
    for (guint i = 0; i < count; i++)
        if (jumps_back(function, i)) last_blocks[end_of(function, i)->targets[0]] = i;
    for (guint i = 0; i < count; i++) {
        enter_block(&renamer, i);
        for (guint k = 0; i == 0 && k < function->inputs->len; k++)
            current[list_at(function->inputs, k)] = list_at(function->inputs, k);
        rename_instructions(&renamer, i);
        leave_block(&renamer, i);
    }
}
