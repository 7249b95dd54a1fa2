// The times of one source's runs, as --bench prints them.
#pragma once

#include "timing/print.h"

// `runs` has all the runs that count.
void times_print_table(const char *source, const Times *runs);
json_t *times_to_json(const char *source, const Times *runs);

// The device's time in all steps, for each run, as timings.
GArray *times_totals(const Times *runs);
