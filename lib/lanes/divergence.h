// Where pixels part, and which values differ between them.
//
// The blocks run in their order. At a branch on a value that varies, each pixel waits at its own target, and
// the earliest block with waiting pixels runs next. A branch on any other value stays a plain jump, unless it
// would pass pixels that wait. A write needs the mask only if a waiting pixel will read the old value.
#pragma once

#include "lanes/liveness.h"

typedef struct {
    GPtrArray *live; // see liveness.h
    GPtrArray
        *waiting;     // for each block, a rising GArray of the later ones at which pixels may wait meanwhile
    bool *is_awaited; // for each block: pixels reach it by waiting
    bool is_entry;
} FunctionFlow;

typedef struct {
    const IrProgram *program;
    bool *varies;        // for each value: it needs a vector
    FunctionFlow *flows; // for each function
} Divergence;

// The functions' values must have been renamed.
Divergence divergence_find(const IrProgram *program);
void divergence_clear(Divergence *divergence);

// Whether a write to this variable or array, in this block, must spare the pixels that are not there.
bool needs_mask(const Divergence *divergence, const FunctionFlow *flow, guint block, IrId id);

// Whether what it computes may differ from lane to lane.
bool instruction_varies(const Divergence *divergence, const IrInstruction *instruction);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Divergence, divergence_clear)
