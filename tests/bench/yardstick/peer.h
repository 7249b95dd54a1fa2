// What the peers in C share. Each prints one number. By default it is the monotonic clock, in milliseconds,
// once its file is closed, so that its teardown is not counted. Given REPEATS, it is the median time of that
// many further pictures.
#pragma once

#include <errno.h>
#include <glib.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

static inline void require(bool holds, const char *what) {
    if (holds) return;
    fprintf(stderr, "%s: %s failed\n", program_invocation_short_name, what);
    _Exit(1);
}

static inline int positive_number(const char *text) {
    gint64 number = 0;
    require(g_ascii_string_to_signed(text, 10, 1, G_MAXINT, &number, NULL), "reading a number");
    return (int)number;
}

static inline double clock_ms(void) {
    return (double)g_get_monotonic_time() / 1000;
}

static inline int rising(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static inline double median_ms(void (*work)(void *context), void *context, int repeats) {
    g_autofree double *times = g_new(double, repeats);
    for (int i = 0; i < repeats; i++) {
        double start = clock_ms();
        work(context);
        times[i] = clock_ms() - start;
    }
    qsort(times, (size_t)repeats, sizeof *times, rising);
    return times[repeats / 2];
}
