#include "timing/table.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

#define WITHOUT_ONCE "total less once"

// For each run, the sum of the steps from `first` to `end`.
static GArray *sum_steps(const Times *runs, guint first, guint end, bool counts_once) {
    GArray *sums = timings_new();
    for (guint run = 0; run < times_run_count(runs); run++) {
        double sum = 0;
        for (guint i = first; i < end; i++)
            if (counts_once || !times_step(runs, i)->is_once) sum += times_seconds(runs, run, i);
        g_array_append_val(sums, sum);
    }
    return sums;
}

GArray *times_totals(const Times *runs) {
    return sum_steps(runs, 0, runs->steps->len, true);
}

static Summary summarize_step(const Times *runs, guint step) {
    g_autoptr(GArray) timings = sum_steps(runs, step, step + 1, true);
    return summary_of(timings);
}

static Summary summarize_total(const Times *runs, bool counts_once) {
    g_autoptr(GArray) timings = sum_steps(runs, 0, runs->steps->len, counts_once);
    return summary_of(timings);
}

static bool has_run_once_pass(const Times *runs) {
    for (guint i = 0; i < runs->steps->len; i++)
        if (times_step(runs, i)->is_once && times_step(runs, i)->launches > 0) return true;
    return false;
}

static void print_summary(Summary summary, const char *remark) {
    printf(" %10s %10s %6.1f%%%s\n", seconds_text(summary.least).text, seconds_text(summary.median).text,
           100 * summary.spread, remark);
}

static void print_total(int width, const char *name, Summary summary) {
    printf("  %-*s %8s %9s", width, name, "", "");
    print_summary(summary, "");
}

void times_print_table(const char *source, const Times *runs) {
    int width = name_width(runs, has_run_once_pass(runs) ? WITHOUT_ONCE : "total");
    print_run(source, runs);
    printf(", %u runs\n", times_run_count(runs));
    printf("  %-*s %8s %9s %10s %10s %7s\n", width, "pass", "group", "launches", "least", "median", "spread");
    for (guint i = 0; i < runs->steps->len; i++) {
        const TimedStep *step = times_step(runs, i);
        printf("  %-*s %8s %9" PRIu64, width, step->name, group_text(step_group(step)).text, step->launches);
        if (step->launches > 0)
            print_summary(summarize_step(runs, i), step->is_once ? "  once" : "");
        else
            printf("    does not run in these frames\n");
    }
    print_total(width, "total", summarize_total(runs, true));
    if (has_run_once_pass(runs)) print_total(width, WITHOUT_ONCE, summarize_total(runs, false));
}

static json_t *summary_to_json(Summary summary) {
    return json_pack("{so so sf}", "least_ms", milliseconds_to_json(summary.least), "median_ms",
                     milliseconds_to_json(summary.median), "spread", round(summary.spread * 1e4) / 1e4);
}

json_t *times_to_json(const char *source, const Times *runs) {
    json_t *passes = json_array();
    for (guint i = 0; i < runs->steps->len; i++) {
        const TimedStep *step = times_step(runs, i);
        json_t *pass = json_pack("{so sb sb so sI}", "name", json_text(step->name), "entry", !step->pass_text,
                                 "once", step->is_once, "group", group_to_json(step_group(step)), "launches",
                                 (json_int_t)step->launches);
        json_object_update_new(pass, summary_to_json(summarize_step(runs, i)));
        json_array_append_new(passes, pass);
    }
    json_t *whole = run_to_json(source, runs);
    json_object_update_new(whole,
                           json_pack("{si so so so}", "runs", (int)times_run_count(runs), "passes", passes,
                                     "total", summary_to_json(summarize_total(runs, true)), "total_less_once",
                                     summary_to_json(summarize_total(runs, false))));
    return whole;
}
