// A rough guess at what instructions take, in simple operations on a vector.
#pragma once

#include "lanes/divergence.h"

enum { COST_SIMPLE = 1, COST_SEVERAL = 4, COST_CALL = 20 };

// All that touches memory costs at least COST_CALL.
guint instruction_cost(const IrInstruction *instruction);

// What a loop is taken to cost, in rounds.
#define USUAL_ROUNDS 8

// Of the work that differs from lane to lane.
typedef struct {
    double all;
    double by_lane; // the part that vectors do not speed up
} Weight;

// The entry's blocks from `first` up to `end`. If they are a loop, this is one round.
Weight weigh_blocks(const Divergence *divergence, guint first, guint end);

// Whether the entry is likely to be at least twice as fast with lanes.
bool is_likely_to_gain(const Divergence *divergence);
