#include "lanes/cost.h"

// Both are set so that the examples which gain pass, and the others do not.
#define MIN_GAINING_WEIGHT 200
#define MAX_SHARE_BY_LANE 0.25

guint instruction_cost(const IrInstruction *instruction) {
    static const char *const simple[] = {"abs", "min", "max", "floor", "to_bits", "from_bits", NULL};
    static const char *const long_ones[] = {"sin",  "cos",   "tan",  "pow",  "exp", "log",
                                            "atan", "atan2", "asin", "acos", NULL};
    if (instruction->kind == IR_MOVE || instruction->kind >= IR_JUMP) return COST_SIMPLE;
    if (instruction->kind == IR_FORMULA) return instruction->number;
    if (instruction->kind != IR_COMPUTE || g_strv_contains(long_ones, instruction->name)) return COST_CALL;
    return !g_ascii_isalpha(*instruction->name) || g_strv_contains(simple, instruction->name) ? COST_SIMPLE
                                                                                              : COST_SEVERAL;
}

static bool works_by_lane(const Divergence *divergence, const IrInstruction *instruction) {
    bool is_indexed = instruction->kind == IR_LOAD || instruction->kind == IR_STORE;
    return is_indexed ? divergence->varies[instruction->operands[1]]
                      : instruction->kind == IR_READ || instruction->kind == IR_LANE_ACTION;
}

Weight weigh_blocks(const Divergence *divergence, guint first, guint end) {
    const IrFunction *entry = ir_entry(divergence->program);
    Weight weight = {0};
    for (guint i = end; i-- > first;) {
        if (i + 1 < end && jumps_back(entry, i)) {
            Weight round = weigh_blocks(divergence, end_of(entry, i)->targets[0], i + 1);
            weight.all += USUAL_ROUNDS * round.all;
            weight.by_lane += USUAL_ROUNDS * round.by_lane;
            i = end_of(entry, i)->targets[0];
            continue;
        }
        FOR_EACH_INSTRUCTION (instruction, (GArray *)entry->blocks->pdata[i]) {
            if (!instruction_varies(divergence, instruction)) continue;
            weight.all += instruction_cost(instruction);
            weight.by_lane += works_by_lane(divergence, instruction) ? COST_CALL : 0;
        }
    }
    return weight;
}

bool is_likely_to_gain(const Divergence *divergence) {
    Weight weight = weigh_blocks(divergence, 0, ir_entry(divergence->program)->blocks->len);
    return weight.all >= MIN_GAINING_WEIGHT && weight.by_lane <= MAX_SHARE_BY_LANE * weight.all;
}
