#include "lanes/lanes.h"

#include "lanes/cost.h"
#include "lanes/inline_calls.h"
#include "lanes/localise.h"
#include "lanes/prune.h"
#include "lanes/refill.h"
#include "lanes/rename.h"
#include "lanes/share.h"
#include "lanes/spinning.h"
#include "lanes/write.h"
#include "spirv/merge_blocks.h"

static bool prepare_function(IrProgram *program, IrFunction *function, Error *error) {
    if (!order_blocks(function)) return fail(error, STATUS_BUILD, "a goto jumps into a loop");
    if (may_spin(program, function))
        return fail(error, STATUS_BUILD,
                    "an atomic ends one of its loops, so one lane could wait for another");
    ir_merge_blocks(function);
    add_exit_blocks(function);
    rename_values(program, function);
    share_repeats(program, function);
    prune_unused(program, function);
    return true;
}

static LanesKernel prepare_kernel(IrProgram *program) {
    g_auto(Divergence) divergence = divergence_find(program);
    guint loop = refill_find_loop(program, &divergence);
    LanesKernel kernel = {loop > 0, is_likely_to_gain(&divergence)};
    if (loop) refill_loop(program, loop);
    return kernel;
}

bool lanes_write(IrProgram *program, LanesEntry entry, GString *text, Error *error) {
    inline_calls(program);
    localise_globals(program);
    split_arrays(program);
    for (guint i = 0; i < program->functions->len; i++)
        if (!prepare_function(program, program->functions->pdata[i], error)) return false;
    if (entry.kernel) *entry.kernel = prepare_kernel(program);
    g_auto(Divergence) divergence = divergence_find(program);
    write_program(program, &divergence, entry, text);
    return true;
}
