#include "timing/figures.h"

#include <math.h>

// The same code differs by about this much between processes, with where its memory happens to lie. No number
// of turns averages that out.
#define SMALLEST_DIFFERENCE 1.02
// From end to end. An idle machine gives far less in one race.
#define WIDE_INTERVAL 1.08
// A quick launch may take no time at all by a coarse timer.
#define TICK_SECONDS 1e-9

GArray *timings_new(void) {
    return g_array_new(false, false, sizeof(double));
}

static int compare_doubles(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static double quantile(const GArray *sorted, double share) {
    double position = share * (sorted->len - 1);
    double below = g_array_index(sorted, double, (guint)floor(position));
    double above = g_array_index(sorted, double, (guint)ceil(position));
    return below + (above - below) * (position - floor(position));
}

Summary summary_of(const GArray *timings) {
    g_autoptr(GArray) sorted = g_array_copy((GArray *)timings);
    g_array_sort(sorted, compare_doubles);
    double median = quantile(sorted, 0.5);
    double width = quantile(sorted, 0.75) - quantile(sorted, 0.25);
    return (Summary){quantile(sorted, 0), median, median > 0 ? width / median : 0};
}

// Each value falls below the true median as a coin falls heads, so the median lies between the values of this
// rank from each end. The rank starts at 1; it is 0 if there is none.
static guint rank_of_bounds(guint count) {
    double log_chance = -(double)count * G_LN2; // of exactly `heads` heads
    double tail = 0;
    for (guint heads = 0;; heads++) {
        tail += exp(log_chance);
        if (tail > (1 - CONFIDENCE) / 2) return heads;
        log_chance += log((double)(count - heads) / (heads + 1));
    }
}

Ratio ratio_of(const GArray *holder, const GArray *challenger) {
    g_autoptr(GArray) logs = timings_new();
    for (guint i = 0; i < holder->len; i++) {
        double value = log(fmax(g_array_index(challenger, double, i), TICK_SECONDS) /
                           fmax(g_array_index(holder, double, i), TICK_SECONDS));
        g_array_append_val(logs, value);
    }
    g_array_sort(logs, compare_doubles);
    Ratio ratio = {exp(quantile(logs, 0.5)), 0, INFINITY};
    guint rank = rank_of_bounds(logs->len);
    if (rank == 0) return ratio;
    ratio.low = exp(g_array_index(logs, double, rank - 1));
    ratio.high = exp(g_array_index(logs, double, logs->len - rank));
    return ratio;
}

Ratio ratio_covering(Ratio a, Ratio b) {
    return (Ratio){sqrt(a.median * b.median), fmin(a.low, b.low), fmax(a.high, b.high)};
}

Verdict ratio_verdict(Ratio ratio) {
    if (isinf(ratio.high)) return VERDICT_TOO_FEW_TURNS;
    if (ratio.high < 1 / SMALLEST_DIFFERENCE) return VERDICT_FASTER;
    return ratio.low > SMALLEST_DIFFERENCE ? VERDICT_SLOWER : VERDICT_WITHIN_NOISE;
}

bool ratio_is_vague(Ratio ratio) {
    return ratio_verdict(ratio) == VERDICT_WITHIN_NOISE && ratio.high > ratio.low * WIDE_INTERVAL;
}
