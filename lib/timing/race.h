// Times two contenders in turns, so that whatever else the machine does falls on both alike.
#pragma once

#include "base/error.h"

// How long to go on. Only the clock and the count decide, never the result so far: a race that ends as soon
// as one side leads would find leaders in noise.
typedef struct {
    struct {
        guint turns;
        double seconds;
    } enough[3]; // it ends when both figures of any one are reached; those with no turns are unused
} RaceLength;

// What a race gets on top, once, if noise has left its ratio vague.
extern const RaceLength race_extension;

bool race_is_over(const RaceLength *length, guint turns, double started);

// One turn of side 0 or side 1.
typedef bool TurnTaker(void *context, int side, Error *error);

// Who goes first is drawn for each pair of turns, so that no rhythm of the machine favours a side.
bool race_run(const RaceLength *length, TurnTaker *take_turn, void *context, Error *error);
