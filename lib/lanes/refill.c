#include "lanes/refill.h"

#include "lanes/cost.h"

#include <string.h>

// A round must outweigh the rest of the kernel so many times, since each refill runs all that for a few
// lanes.
#define MIN_WEIGHT_RATIO 3

// Where neighbours draw no random numbers they leave together, and mixing them would only cost.
static bool draws_random_numbers(const IrProgram *program, const Divergence *divergence, guint first,
                                 guint end) {
    for (guint i = first; i < end; i++)
        FOR_EACH_INSTRUCTION (instruction, (GArray *)ir_entry(program)->blocks->pdata[i])
            if (instruction->kind == IR_FORMULA && strchr(instruction->name, '^') &&
                instruction_varies(divergence, instruction) &&
                ir_value(program, instruction->results[0])->type != IR_BOOL)
                return true;
    return false;
}

static bool is_left_unevenly(const IrFunction *entry, const FunctionFlow *flow, guint first, guint last) {
    for (guint i = first; i < last; i++)
        if (flow->is_awaited[i] && end_of(entry, i)->kind == IR_JUMP && end_of(entry, i)->targets[0] > last)
            return true;
    return false;
}

guint refill_find_loop(const IrProgram *program, const Divergence *divergence) {
    const IrFunction *entry = ir_entry(program);
    const FunctionFlow *flow = &divergence->flows[program->functions->len - 1];
    double whole = weigh_blocks(divergence, 0, entry->blocks->len).all;
    for (guint last = entry->blocks->len; last-- > 0;) {
        if (!jumps_back(entry, last)) continue;
        guint first = end_of(entry, last)->targets[0];
        double round = weigh_blocks(divergence, first, last + 1).all;
        if (is_left_unevenly(entry, flow, first, last) &&
            round >= MIN_WEIGHT_RATIO * (whole - USUAL_ROUNDS * round) &&
            draws_random_numbers(program, divergence, first, last + 1))
            return first;
        last = first;
    }
    return 0;
}

// Moves what depends on the kernel's arguments alone out of the blocks before `end`, so that it stays scalar.
static void hoist_constants(const IrProgram *program, guint end, GArray *into) {
    g_autofree bool *is_hoisted = g_new0(bool, program->values->len);
    for (guint i = 0; i < end; i++) {
        GArray *block = ir_entry(program)->blocks->pdata[i];
        guint kept = 0;
        FOR_EACH_INSTRUCTION (instruction, block) {
            bool can_move = instruction->kind == IR_FORMULA || instruction->kind == IR_COMPUTE;
            for (guint k = 0; k < instruction->operand_count; k++)
                can_move &= is_hoisted[instruction->operands[k]] ||
                            ir_value(program, instruction->operands[k])->place == IR_CONSTANT;
            if (can_move) {
                is_hoisted[instruction->results[0]] = true;
                g_array_append_vals(into, instruction, 1);
            } else {
                *ir_instruction(block, kept++) = *instruction;
            }
        }
        g_array_set_size(block, kept);
    }
}

static guint add_block(IrFunction *function) {
    g_ptr_array_add(function->blocks, ir_block_new());
    return function->blocks->len - 1;
}

static void add_branch(IrProgram *program, GArray *block, IrId condition, guint if_true, guint if_false) {
    ir_append(program, block,
              (IrInstruction){IR_BRANCH, .targets = {if_true, if_false}, .operand_count = 1,
                              .operands = &condition});
}

static IrId add_test(IrProgram *program, GArray *block, const char *formula, IrId operand) {
    IrId result = ir_add_value(program, (IrValue){.type = IR_BOOL, .place = IR_LOCAL});
    ir_append(program, block,
              (IrInstruction){IR_FORMULA, formula, 1, .result_count = 1, .results = &result,
                              .operand_count = operand != 0, .operands = &operand});
    return result;
}

static void set_and_jump(IrProgram *program, GArray *block, IrId variable, bool value, guint target) {
    ir_append_move(program, block, variable, ir_constant(program, IR_BOOL, value));
    ir_append(program, block, (IrInstruction){IR_JUMP, .targets = {target}});
}

// Removes the instruction that gives the lanes their places, and returns its result. A kernel that never asks
// for its place has none.
static IrId take_out_position(IrProgram *program, GArray *block) {
    for (guint at = 0; at < block->len; at++) {
        if (ir_instruction(block, at)->kind != IR_POSITION) continue;
        IrId place = ir_instruction(block, at)->results[0];
        g_array_remove_index(block, at);
        return place;
    }
    return ir_add_value(program, (IrValue){.type = IR_INT, .place = IR_LOCAL});
}

static void drop_end(GArray *block) {
    g_array_set_size(block, block->len - 1);
}

void refill_loop(IrProgram *program, guint first) {
    IrFunction *entry = ir_entry(program);
    GPtrArray *blocks = entry->blocks;
    guint finish = blocks->len - 1;
    guint last = finish;
    while (!jumps_back(entry, last) || end_of(entry, last)->targets[0] != first) last--;
    guint start = add_block(entry);
    guint choose = add_block(entry);
    guint take = add_block(entry);
    guint pause = add_block(entry);
    guint leave = add_block(entry);
    IrId place = take_out_position(program, blocks->pdata[0]);
    IrId is_paused = ir_add_value(program, (IrValue){.type = IR_BOOL, .place = IR_LOCAL});
    guint go_on = add_jump_block(entry, first);
    guint again = add_jump_block(entry, choose);

    hoist_constants(program, first, blocks->pdata[start]);
    set_and_jump(program, blocks->pdata[start], is_paused, false, choose);
    add_branch(program, blocks->pdata[choose], is_paused, first, take);
    ir_append(program, blocks->pdata[take],
              (IrInstruction){IR_LANE_ACTION, "rc_take_place(launch)", .result_count = 1, .results = &place});
    add_branch(program, blocks->pdata[take],
               add_test(program, blocks->pdata[take], "$0 == RC_NO_PLACE", place), leave, 0);
    drop_end(blocks->pdata[last]);
    add_branch(program, blocks->pdata[last],
               add_test(program, blocks->pdata[last], "rc_wants_refill(launch, mask)", 0), pause, go_on);
    set_and_jump(program, blocks->pdata[pause], is_paused, true, again);
    drop_end(blocks->pdata[finish]);
    set_and_jump(program, blocks->pdata[finish], is_paused, false, again);
    ir_append(program, blocks->pdata[leave], (IrInstruction){.kind = IR_RETURN});

    g_autoptr(GArray) order = g_array_new(false, false, sizeof(guint));
    g_array_append_vals(order, (guint[]){start, choose, take}, 3);
    for (guint i = 0; i <= finish; i++) {
        g_array_append_val(order, i);
        if (i == last) g_array_append_vals(order, (guint[]){pause, go_on}, 2);
    }
    g_array_append_vals(order, (guint[]){again, leave}, 2);
    rearrange_blocks(entry, (const guint *)order->data, order->len);
}
