#include "timing/choice.h"

#include "timing/print.h"

#include <math.h>

// A slow job has time for only the first few of each list.
static const Extent lines[] = {{{64}}, {{256}}, {{1024}}, {{128}}, {{32}},   {{512}},
                               {{16}}, {{8}},   {{4096}}, {{4}},   {{2048}}, {{1}}};
static const Extent tiles[] = {{{16, 16}}, {{32, 4}},  {{8, 8}},   {{256, 1}}, {{32, 8}},
                               {{64, 1}},  {{64, 4}},  {{16, 8}},  {{128, 1}}, {{16, 4}},
                               {{32, 16}}, {{32, 2}},  {{128, 4}}, {{8, 16}},  {{32, 32}},
                               {{8, 4}},   {{64, 16}}, {{4, 32}},  {{512, 1}}, {{1, 64}}};

// A kernel that numbers its groups, or fills a local array, can adapt only by asking how large the group is.
// One that does not may still be right in another group by luck: at this size, or through what an earlier
// launch left in local memory.
static bool is_written_for_one_size(const TimedStep *step) {
    return (step->traits.numbers_groups || step->has_fixed_array) && !step->traits.asks_group_size;
}

static bool is_worth_trying(const TimedStep *step, Extent group, const DeviceInfo *device) {
    if (extent_count(group) > step->limits.max_group || extent_equal(group, step_group(step))) return false;
    for (int axis = 0; axis < 2; axis++) {
        size_t side = group.axes[axis];
        if (side > device->max_group_sides[axis] || side > step->range.size[axis]) return false;
        // An overrun of local memory need not crash, nor even show.
        if (step->has_fixed_array && side > step->range.group[axis]) return false;
    }
    return true;
}

static Outcome reason_to_leave(const TimedStep *step) {
    if (step->limits.required[0]) return OUTCOME_REQUIRED;
    if (step->launches == 0) return OUTCOME_NOT_RUN;
    return is_written_for_one_size(step) ? OUTCOME_ONE_SIZE : OUTCOME_OPEN;
}

Choice choice_new(const TimedStep *step, const DeviceInfo *device) {
    Choice choice = {step, reason_to_leave(step), .candidates = g_array_new(false, false, sizeof(Candidate))};
    bool is_line = step->range.dimensions == 1;
    size_t count = is_line ? G_N_ELEMENTS(lines) : G_N_ELEMENTS(tiles);
    for (size_t i = 0; choice.outcome == OUTCOME_OPEN && i < count; i++) {
        Candidate candidate = {is_line ? lines[i] : tiles[i], FATE_UNTRIED, INFINITY};
        if (is_worth_trying(step, candidate.group, device)) g_array_append_val(choice.candidates, candidate);
    }
    return choice;
}

void choice_clear(void *data) {
    g_array_unref(((Choice *)data)->candidates);
}

guint choice_count(const Choice *choice, Fate fate) {
    guint count = 0;
    for (guint i = 0; i < choice->candidates->len; i++) count += choice_candidate(choice, i)->fate == fate;
    return count;
}
