#include "lanes/flow.h"

GPtrArray *lists_new(guint count, guint element_bytes) {
    GPtrArray *lists = g_ptr_array_new_full(count, (GDestroyNotify)g_array_unref);
    for (guint i = 0; i < count; i++) g_ptr_array_add(lists, g_array_new(false, false, element_bytes));
    return lists;
}

GPtrArray *find_predecessors(const IrFunction *function) {
    GPtrArray *lists = lists_new(function->blocks->len, sizeof(guint));
    for (guint i = 0; i < function->blocks->len; i++)
        for (guint k = 0; k < ir_target_count(end_of(function, i)); k++)
            g_array_append_val(lists->pdata[end_of(function, i)->targets[k]], i);
    return lists;
}

void rearrange_blocks(IrFunction *function, const guint *order, guint count) {
    g_autoptr(GPtrArray) before = function->blocks;
    g_autofree guint *new_index = g_new0(guint, before->len);
    function->blocks = g_ptr_array_new_full(count, (GDestroyNotify)g_array_unref);
    for (guint i = 0; i < count; i++) {
        new_index[order[i]] = i;
        g_ptr_array_add(function->blocks, g_array_ref(before->pdata[order[i]]));
    }
    for (guint i = 0; i < count; i++) {
        IrInstruction *end = end_of(function, i);
        for (guint k = 0; k < ir_target_count(end); k++) end->targets[k] = new_index[end->targets[k]];
    }
}

guint add_jump_block(IrFunction *function, guint target) {
    GArray *block = ir_block_new();
    IrInstruction jump = {IR_JUMP, .targets = {target}};
    g_array_append_val(block, jump);
    g_ptr_array_add(function->blocks, block);
    return function->blocks->len - 1;
}

// The reverse of the order in which a depth-first search leaves them. The block that returns stays last.
static void sort_blocks(IrFunction *function, guint returning) {
    guint count = function->blocks->len;
    g_autofree guint *order = g_new(guint, count);
    g_autofree guint *path = g_new(guint, count);
    g_autofree guint *followed = g_new0(guint, count);
    g_autofree bool *is_seen = g_new0(bool, count);
    guint first = count;
    guint depth = 0;
    order[--first] = returning;
    is_seen[returning] = true;
    if (!is_seen[0]) path[depth++] = 0;
    is_seen[0] = true;
    while (depth > 0) {
        guint block = path[depth - 1];
        const IrInstruction *end = end_of(function, block);
        if (followed[block] == ir_target_count(end)) {
            order[--first] = block;
            depth--;
            continue;
        }
        guint target = end->targets[ir_target_count(end) - ++followed[block]];
        if (!is_seen[target]) path[depth++] = target;
        is_seen[target] = true;
    }
    rearrange_blocks(function, order + first, count - first);
}

// Afterwards one jump leads back to each loop's first block.
static void join_jumps_back(IrFunction *function) {
    guint count = function->blocks->len;
    g_autofree guint *joins = g_new0(guint, count);
    for (guint i = 0; i < count; i++) {
        IrInstruction *end = end_of(function, i);
        if (end->kind == IR_BRANCH && end->targets[0] == end->targets[1])
            *end = (IrInstruction){IR_JUMP, .targets = {end->targets[0]}};
        for (guint k = 0; k < ir_target_count(end); k++) {
            guint target = end->targets[k];
            if (target > i) continue;
            if (!joins[target]) joins[target] = add_jump_block(function, target);
            end->targets[k] = joins[target];
        }
    }
    sort_blocks(function, count - 1);
}

// Marks with `last` the blocks that lead to it without passing `first`. Returns false if one lies before
// that.
static bool mark_loop(const GPtrArray *predecessors, guint first, guint last, guint *marks) {
    g_autoptr(GArray) open = g_array_new(false, false, sizeof(guint));
    marks[first] = marks[last] = last;
    g_array_append_val(open, last);
    for (guint i = 0; i < open->len; i++) {
        const GArray *sources = predecessors->pdata[list_at(open, i)];
        for (guint k = 0; k < sources->len; k++) {
            guint source = list_at(sources, k);
            if (source < first) return false;
            if (marks[source] != last) g_array_append_val(open, source);
            marks[source] = last;
        }
    }
    return true;
}

// Moves the blocks that lie within a loop, and are no part of it, behind it.
static bool gather_loops(IrFunction *function) {
    guint count = function->blocks->len;
    g_autoptr(GPtrArray) predecessors = find_predecessors(function);
    g_autofree guint *order = g_new(guint, count);
    g_autofree guint *marks = g_new0(guint, count);
    g_autofree guint *others = g_new(guint, count);
    for (guint i = 0; i < count; i++) order[i] = i;
    for (guint place = 0; place < count; place++) {
        guint first = order[place];
        const GArray *sources = predecessors->pdata[first];
        guint last = sources->len ? list_at(sources, sources->len - 1) : 0;
        if (last <= first) continue;
        if (!mark_loop(predecessors, first, last, marks)) return false;
        guint kept = place;
        guint moved = 0;
        for (guint at = place; at < count && (kept == place || order[kept - 1] != last); at++) {
            if (marks[order[at]] == last)
                order[kept++] = order[at];
            else
                others[moved++] = order[at];
        }
        for (guint i = 0; i < moved; i++) order[kept + i] = others[i];
    }
    rearrange_blocks(function, order, count);
    return true;
}

bool order_blocks(IrFunction *function) {
    sort_blocks(function, function->blocks->len - 1);
    join_jumps_back(function);
    return gather_loops(function);
}

guint *find_loop_ends(const IrFunction *function) {
    guint count = function->blocks->len;
    guint *ends = g_new(guint, count);
    for (guint i = 0; i < count; i++) ends[i] = count - 1;
    // An inner loop ends before the one around it.
    for (guint last = count; last-- > 0;)
        if (jumps_back(function, last))
            for (guint i = end_of(function, last)->targets[0]; i <= last; i++) ends[i] = last;
    return ends;
}

void add_exit_blocks(IrFunction *function) {
    guint count = function->blocks->len;
    g_autofree guint *ends = find_loop_ends(function);
    g_autoptr(GArray) order = g_array_new(false, false, sizeof(guint));
    for (guint i = 0; i < count; i++) {
        IrInstruction *end = end_of(function, i);
        g_array_append_val(order, i);
        for (guint k = 0; end->kind == IR_BRANCH && k < 2; k++) {
            if (end->targets[k] <= ends[i]) continue;
            end->targets[k] = add_jump_block(function, end->targets[k]);
            g_array_append_val(order, end->targets[k]);
        }
    }
    rearrange_blocks(function, (const guint *)order->data, order->len);
}
