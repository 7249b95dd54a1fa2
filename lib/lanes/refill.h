// A path tracer's paths end after very different numbers of bounces, so most lanes of a tile would idle. In a
// kernel that is little but such a loop, lanes that have left it finish their work-items and take new ones,
// while the others wait to go on.
#pragma once

#include "lanes/divergence.h"

// The first block of such a loop in the entry, or 0.
guint refill_find_loop(const IrProgram *program, const Divergence *divergence);

// The entry's values must have been renamed. Its one IR_POSITION gives each lane's place.
void refill_loop(IrProgram *program, guint first);
