// Turns what need not be in memory into local scalars, which the later steps can follow.
#pragma once

#include "spirv/ir.h"

// The globals that only the entry uses.
void localise_globals(IrProgram *program);

// The local arrays that are only ever read and written at constant places.
void split_arrays(IrProgram *program);
