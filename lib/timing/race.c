#include "timing/race.h"

#include "base/clock.h"

const RaceLength race_extension = {{{1, 3}}};

bool race_is_over(const RaceLength *length, guint turns, double started) {
    double seconds = clock_seconds() - started;
    for (size_t i = 0; i < G_N_ELEMENTS(length->enough) && length->enough[i].turns; i++)
        if (turns >= length->enough[i].turns && seconds >= length->enough[i].seconds) return true;
    return false;
}

bool race_run(const RaceLength *length, TurnTaker *take_turn, void *context, Error *error) {
    double started = clock_seconds();
    for (guint turns = 0; !race_is_over(length, turns, started); turns++) {
        int first = g_random_int_range(0, 2);
        if (!take_turn(context, first, error) || !take_turn(context, 1 - first, error)) return false;
    }
    return true;
}
