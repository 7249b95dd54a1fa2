#include "lanes/cost.h"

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
