// usage: timingsim CASE
// Checks timing/figures.h on timings that are made up from a seed. The cases are listed in main().
#include "timing/figures.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#define RACES 4000

static void require(bool holds, const char *claim, double value) {
    printf("%s: %g\n", claim, value);
    if (!holds) exit(1);
}

static GArray *timings_from(const double *values, guint count) {
    GArray *timings = timings_new();
    return g_array_append_vals(timings, values, count);
}

typedef struct {
    double jitter;       // the most that each timing gains, as a share
    double stall_chance; // of a timing that is up to ten times too long
    double drift;        // the most that the machine's speed changes between pairs of turns, as a share
} Noise;

static const Noise quiet = {0.02, 0.02, 0.01};
static const Noise busy = {0.5, 0.3, 0.3};

static double disturb(GRand *random, Noise noise, double seconds) {
    if (g_rand_double(random) < noise.stall_chance) seconds *= g_rand_double_range(random, 1, 10);
    return seconds * (1 + noise.jitter * g_rand_double(random));
}

static Ratio race(GRand *random, Noise noise, double true_ratio, int turns) {
    g_autoptr(GArray) holder = timings_new();
    g_autoptr(GArray) challenger = timings_new();
    double seconds = 1e-3;
    for (int i = 0; i < turns; i++) {
        seconds *= exp(noise.drift * g_rand_double_range(random, -1, 1));
        double pair[] = {disturb(random, noise, seconds), disturb(random, noise, seconds * true_ratio)};
        g_array_append_val(holder, pair[0]);
        g_array_append_val(challenger, pair[1]);
    }
    return ratio_of(holder, challenger);
}

static double share_with_verdict(Noise noise, double true_ratio, int turns, Verdict verdict) {
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    int count = 0;
    for (int i = 0; i < RACES; i++) count += ratio_verdict(race(random, noise, true_ratio, turns)) == verdict;
    return (double)count / RACES;
}

static void check_summary(void) {
    g_autoptr(GArray) timings = timings_from((double[]){5, 1000, 2, 4, 3}, 5);
    Summary summary = summary_of(timings);
    require(summary.least == 2, "the least", summary.least);
    require(summary.median == 4, "the median", summary.median);
    require(summary.spread == 0.5, "from 3 to 5, over 4", summary.spread);
    g_autoptr(GArray) zeros = timings_from((double[]){0, 0}, 2);
    require(summary_of(zeros).spread == 0, "the spread of zeros", summary_of(zeros).spread);
    require(ratio_of(zeros, zeros).median == 1, "their ratio", ratio_of(zeros, zeros).median);
}

// The ranks are those of the sign test's table, for 1% on two sides.
static void check_ranks(void) {
    const int ranks[][2] = {{7, 0}, {8, 1}, {11, 1}, {12, 2}, {20, 4}, {30, 8}, {100, 37}, {2000, 942}};
    for (size_t row = 0; row < G_N_ELEMENTS(ranks); row++) {
        g_autoptr(GArray) ones = timings_new();
        g_autoptr(GArray) rising = timings_new();
        int count = ranks[row][0];
        int rank = ranks[row][1];
        for (int i = count; i > 0; i--) {
            g_array_append_vals(ones, &(double){1}, 1);
            g_array_append_vals(rising, &(double){i}, 1);
        }
        Ratio ratio = ratio_of(ones, rising);
        require(fabs(ratio.low - rank) < 1e-9, "the low bound", ratio.low);
        require(rank ? fabs(ratio.high - (count + 1 - rank)) < 1e-9 : isinf(ratio.high), "the high",
                ratio.high);
        require((rank > 0) == (count >= MIN_TURNS_FOR_INTERVAL), "turns", count);
    }
}

static void check_coverage(void) {
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    for (int turns = 8; turns < 200; turns *= 2) {
        int held = 0;
        for (int i = 0; i < RACES; i++) {
            Ratio ratio = race(random, busy, 0.8, turns);
            held += ratio.low <= 0.8 && ratio.high >= 0.8;
        }
        require(held >= 0.985 * RACES, "intervals that hold the true ratio", (double)held / RACES);
    }
}

static void check_equals(void) {
    for (int turns = 8; turns < 200; turns *= 2) {
        double share = share_with_verdict(busy, 1, turns, VERDICT_WITHIN_NOISE);
        require(share >= 0.99, "equals found equal, when busy", share);
    }
    double share = share_with_verdict(quiet, 1.015, 200, VERDICT_WITHIN_NOISE);
    require(share == 1, "the luck of a process, taken for noise", share);
    share = share_with_verdict(quiet, 0.1, 7, VERDICT_TOO_FEW_TURNS);
    require(share == 1, "no verdict from seven turns", share);
}

static void check_differences(void) {
    double share = share_with_verdict(quiet, 0.95, 30, VERDICT_FASTER);
    require(share >= 0.99, "5% less, found when quiet", share);
    share = share_with_verdict(busy, 2, 100, VERDICT_SLOWER);
    require(share >= 0.99, "twice as long, found when busy", share);
    share = share_with_verdict(busy, 0.9, 30, VERDICT_SLOWER);
    require(share <= 0.002, "the faster called slower", share);
    Ratio both = ratio_covering((Ratio){0.9, 0.88, 0.92}, (Ratio){1, 0.99, 1.01});
    require(ratio_verdict(both) == VERDICT_WITHIN_NOISE, "a lead that did not last", both.high);
}

int main(int argc, char **argv) {
    const struct {
        const char *name;
        void (*check)(void);
    } cases[] = {{"summary", check_summary},
                 {"ranks", check_ranks},
                 {"coverage", check_coverage},
                 {"equals", check_equals},
                 {"differences", check_differences}};
    for (size_t i = 0; argc == 2 && i < G_N_ELEMENTS(cases); i++) {
        if (!g_str_equal(argv[1], cases[i].name)) continue;
        cases[i].check();
        return 0;
    }
    fputs("usage: timingsim CASE\n", stderr);
    return 2;
}
