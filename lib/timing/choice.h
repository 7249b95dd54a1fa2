// What --tune knows of one step: which work-groups it may try, and what became of them.
#pragma once

#include "protocol/times.h"
#include "timing/figures.h"

typedef enum {
    FATE_UNTRIED,
    FATE_SAME, // it leaves the result as it was
    FATE_DIFFERS,
    FATE_DOES_NOT_FIT, // the kernel, its range or the device
    FATE_FAILS,        // it crashed, overran its memory or did not end
} Fate;

typedef struct {
    Extent group;
    Fate fate;
    double least_seconds; // of its turns so far
} Candidate;

typedef enum {
    OUTCOME_OPEN, // it is still being tuned
    OUTCOME_FASTER,
    OUTCOME_NONE_FASTER,
    OUTCOME_NONE_SAME,
    OUTCOME_REQUIRED,
    OUTCOME_ONE_SIZE,
    OUTCOME_NOT_RUN,
    OUTCOME_VARIES,
    OUTCOME_CANNOT_CHECK, // it can see its group, and another step's results vary
    OUTCOME_NOT_TOGETHER, // the result changed with all of the new groups
} Outcome;

typedef struct {
    const TimedStep *step;
    Outcome outcome;
    GArray *candidates; // of Candidate, the likeliest first; without the present group
    // Once a winner has met the present group:
    Extent winner;
    Ratio ratio;
    double present_seconds, winner_seconds;
} Choice;

// Lists the candidates, or settles the outcome if the step must be left alone.
Choice choice_new(const TimedStep *step, const DeviceInfo *device);
void choice_clear(void *data);

// Whether the kernel can tell one group from another, so that a change may well alter its result.
static inline bool choice_sees_group(const Choice *choice) {
    return choice->step->traits.uses_groups || choice->step->traits.sees_range;
}

static inline Choice *choice_at(const GArray *choices, guint step) {
    return &g_array_index(choices, Choice, step);
}

static inline Candidate *choice_candidate(const Choice *choice, guint index) {
    return &g_array_index(choice->candidates, Candidate, index);
}

guint choice_count(const Choice *choice, Fate fate);
