#include "lanes/liveness.h"

#include <stdlib.h>

// A block writes the variable, or reads it before that.
typedef struct {
    IrId id;
    guint block;
    bool is_read;
} Mention;

static int by_number(const void *first, const void *second) {
    guint a = *(const guint *)first;
    guint b = *(const guint *)second;
    return (a > b) - (a < b);
}

bool list_holds(const GArray *list, guint number) {
    return list->len > 0 && bsearch(&number, list->data, list->len, sizeof number, by_number);
}

// By variable, with the writes first.
static int by_variable(const void *first, const void *second) {
    const Mention *a = first;
    const Mention *b = second;
    return a->id != b->id ? by_number(&a->id, &b->id) : a->is_read - b->is_read;
}

static GArray *find_mentions(const IrProgram *program, const IrFunction *function) {
    GArray *mentions = g_array_new(false, false, sizeof(Mention));
    g_autofree guint *written_in = g_new0(guint, program->values->len); // 1 + the block
    for (guint i = 0; i < function->blocks->len; i++) {
        FOR_EACH_INSTRUCTION (instruction, (GArray *)function->blocks->pdata[i]) {
            for (guint k = 0; k < instruction->operand_count; k++) {
                Mention read = {instruction->operands[k], i, true};
                if (is_variable(program, read.id) && written_in[read.id] != i + 1)
                    g_array_append_val(mentions, read);
            }
            for (guint k = 0; k < instruction->result_count; k++) {
                Mention write = {instruction->results[k], i, false};
                if (written_in[write.id] != i + 1) g_array_append_val(mentions, write);
                written_in[write.id] = i + 1;
            }
        }
    }
    g_array_sort(mentions, by_variable);
    return mentions;
}

// Returns false if it was known.
static bool add_live(GArray *live, IrId id) {
    if (live->len > 0 && list_at(live, live->len - 1) == id) return false;
    g_array_append_val(live, id);
    return true;
}

GPtrArray *find_live_variables(const IrProgram *program, const IrFunction *function) {
    GPtrArray *live = lists_new(function->blocks->len, sizeof(IrId));
    g_autoptr(GPtrArray) predecessors = find_predecessors(function);
    g_autoptr(GArray) mentions = find_mentions(program, function);
    g_autofree IrId *writes = g_new0(IrId, function->blocks->len);
    g_autofree guint *open = g_new(guint, function->blocks->len);
    for (guint i = 0; i < mentions->len; i++) {
        Mention mention = g_array_index(mentions, Mention, i);
        guint count = 0;
        if (!mention.is_read)
            writes[mention.block] = mention.id;
        else if (add_live(live->pdata[mention.block], mention.id))
            open[count++] = mention.block;
        while (count > 0) {
            const GArray *sources = predecessors->pdata[open[--count]];
            for (guint k = 0; k < sources->len; k++) {
                guint source = list_at(sources, k);
                if (writes[source] != mention.id && add_live(live->pdata[source], mention.id))
                    open[count++] = source;
            }
        }
    }
    return live;
}
