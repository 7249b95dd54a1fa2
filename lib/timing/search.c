#include "timing/search.h"

#include "app/progress.h"
#include "base/clock.h"
#include "timing/pragmas.h"
#include "timing/race.h"

#include <math.h>

// Each step is timed apart, so one run tries a candidate for every step.

static const RaceLength repeating = {{{8, 0.2}, {4, 1}, {2, 3}}};
static const RaceLength confirming = {{{30, 1}, {16, 4}, {MIN_TURNS_FOR_INTERVAL + 2, 10}}};
// Each heat is this long, and leaves the quicker half.
static const RaceLength heat = {{{3, 0.2}, {2, 1}, {1, 2}}};
#define SCREENING_SECONDS 20.0
#define MIN_SCREENED 4
#define RACING_SECONDS 10.0
// A wrong group may make a loop endless. One that takes this long is of no use anyway.
#define PATIENCE_SECONDS 3.0
#define PATIENCE_RUNS 20

typedef struct {
    Timer *timer;
    GArray *choices;
    guint step_count;
    bool *varies; // for each step: what it writes differs from run to run
    bool has_seen_difference;
    ProgressBar bar;
} Search;

static void show_progress(Search *search, double fraction) {
    progress_draw(&search->bar, &(Progress){.fraction = fraction});
}

static bool is_open(const Search *search, guint step) {
    return choice_at(search->choices, step)->outcome == OUTCOME_OPEN;
}

static bool has_open_step(const Search *search) {
    for (guint i = 0; i < search->step_count; i++)
        if (is_open(search, i)) return true;
    return false;
}

static bool has_same_result(const Search *search, const Times *times, guint step) {
    return g_str_equal(times_step(times, step)->result.text,
                       times_step(search->timer->job, step)->result.text);
}

static double least_seconds(const Times *times, guint step) {
    double least = INFINITY;
    for (guint run = 0; run < times_run_count(times); run++)
        least = MIN(least, times_seconds(times, run, step));
    return least;
}

// --- Results that vary by themselves ---

// A step that cannot see its group is still tuned beside one that varies, if its own results do not.
static void leave_varying_steps(Search *search) {
    bool any_varies = false;
    for (guint i = 0; i < search->step_count; i++) any_varies |= search->varies[i];
    for (guint i = 0; any_varies && i < search->step_count; i++) {
        Choice *choice = choice_at(search->choices, i);
        if (search->varies[i] && choice->outcome != OUTCOME_NOT_RUN)
            choice->outcome = OUTCOME_VARIES;
        else if (choice->outcome == OUTCOME_OPEN && choice_sees_group(choice))
            choice->outcome = OUTCOME_CANNOT_CHECK;
    }
}

static bool find_varying_steps(Search *search, Error *error) {
    double started = clock_seconds();
    for (guint turns = 0; !race_is_over(&repeating, turns, started); turns++) {
        g_autoptr(Times) times = timer_try(search->timer, (Trial){.runs = 1, .hashes = true}, NULL, error);
        if (!times) return false;
        for (guint i = 0; i < search->step_count; i++)
            search->varies[i] |= !has_same_result(search, times, i);
    }
    leave_varying_steps(search);
    return true;
}

// --- Trying groups ---

// Only an interruption, or a failure of the present groups, is an error. *times is NULL unless they ran.
static bool try_groups(Search *search, const Extent *groups, Trial trial, Fate *fate, Times **times,
                       Error *error) {
    Timer *timer = search->timer;
    trial.limit_seconds = PATIENCE_SECONDS + PATIENCE_RUNS * timer->run_seconds;
    *times = timer_try(timer, trial, groups, error);
    if (!*times) {
        *fate = error->status == STATUS_USAGE ? FATE_DOES_NOT_FIT : FATE_FAILS;
        return error->status != STATUS_INTERRUPTED && (timer->worker.pid || timer_warm_up(timer, error));
    }
    *fate = FATE_SAME;
    for (guint i = 0; trial.hashes && i < search->step_count; i++)
        if (!search->varies[i] && !has_same_result(search, *times, i)) *fate = FATE_DIFFERS;
    search->has_seen_difference |= *fate == FATE_DIFFERS;
    return true;
}

static bool is_untried(const Search *search, guint step, guint index) {
    const Choice *choice = choice_at(search->choices, step);
    return is_open(search, step) && index < choice->candidates->len &&
           choice_candidate(choice, index)->fate == FATE_UNTRIED;
}

// Checks candidate `index` of one step or, for -1, of all that cannot see their group. If those fail
// together, they stay untried.
static bool screen(Search *search, guint index, int only_step, Error *error) {
    g_autofree Extent *groups = g_new0(Extent, search->step_count);
    guint count = 0;
    for (guint i = 0; i < search->step_count; i++) {
        const Choice *choice = choice_at(search->choices, i);
        bool takes_part = only_step < 0 ? !choice_sees_group(choice) : i == (guint)only_step;
        if (!takes_part || !is_untried(search, i, index)) continue;
        groups[i] = choice_candidate(choice, index)->group;
        count++;
    }
    if (count == 0) return true;
    Fate fate = FATE_UNTRIED;
    g_autoptr(Times) times = NULL;
    if (!try_groups(search, groups, (Trial){.runs = 1, .hashes = true}, &fate, &times, error)) return false;
    for (guint i = 0; (count == 1 || fate == FATE_SAME) && i < search->step_count; i++) {
        if (!groups[i].axes[0]) continue;
        Candidate *candidate = choice_candidate(choice_at(search->choices, i), index);
        candidate->fate = fate;
        if (fate == FATE_SAME) candidate->least_seconds = least_seconds(times, i);
    }
    return true;
}

static bool screen_all(Search *search, Error *error) {
    guint most = 0;
    for (guint i = 0; i < search->step_count; i++)
        most = MAX(most, choice_at(search->choices, i)->candidates->len);
    double deadline = clock_seconds() + SCREENING_SECONDS;
    for (guint index = 0; index < most && (index < MIN_SCREENED || clock_seconds() < deadline); index++) {
        show_progress(search, 0.4 * index / most);
        for (int step = -1; step < (int)search->step_count; step++)
            if (!screen(search, index, step, error)) return false;
    }
    // The difference may have been the job's own, and a rare one.
    if (search->has_seen_difference && !find_varying_steps(search, error)) return false;
    for (guint i = 0; i < search->step_count; i++) {
        Choice *choice = choice_at(search->choices, i);
        if (is_open(search, i) && choice_count(choice, FATE_SAME) == 0) choice->outcome = OUTCOME_NONE_SAME;
    }
    return true;
}

// --- The race among candidates ---

// Those that never gave the right result have no time, and come last.
static int compare_candidates(const void *a, const void *b) {
    double first = ((const Candidate *)a)->least_seconds;
    double second = ((const Candidate *)b)->least_seconds;
    return (first > second) - (first < second);
}

static void rank_candidates(const Search *search) {
    for (guint i = 0; i < search->step_count; i++)
        g_array_sort(choice_at(search->choices, i)->candidates, compare_candidates);
}

// NULL if the step has none of this rank.
static Candidate *racer(const Search *search, guint step, guint rank) {
    const Choice *choice = choice_at(search->choices, step);
    return is_open(search, step) && rank < choice_count(choice, FATE_SAME) ? choice_candidate(choice, rank)
                                                                           : NULL;
}

static bool time_rank(Search *search, guint rank, Error *error) {
    g_autofree Extent *groups = g_new0(Extent, search->step_count);
    for (guint i = 0; i < search->step_count; i++)
        if (racer(search, i, rank)) groups[i] = racer(search, i, rank)->group;
    Fate fate = FATE_UNTRIED;
    g_autoptr(Times) times = NULL;
    Trial trial = {.runs = timer_runs_in_turn(search->timer)};
    if (!try_groups(search, groups, trial, &fate, &times, error)) return false;
    for (guint i = 0; times && i < search->step_count; i++) {
        Candidate *candidate = racer(search, i, rank);
        if (candidate) candidate->least_seconds = MIN(candidate->least_seconds, least_seconds(times, i));
    }
    return true;
}

static bool race_candidates(Search *search, Error *error) {
    guint field = 0;
    for (guint i = 0; i < search->step_count; i++)
        while (racer(search, i, field)) field++;
    double deadline = clock_seconds() + RACING_SECONDS;
    for (rank_candidates(search); field > 1; field = (field + 1) / 2) {
        show_progress(search, 0.4 + 0.4 / field);
        double started = clock_seconds();
        for (guint turns = 0; !race_is_over(&heat, turns, started); turns++)
            for (guint rank = 0; rank < field && clock_seconds() < deadline; rank++)
                if (!time_rank(search, rank, error)) return false;
        rank_candidates(search);
        if (clock_seconds() >= deadline) break;
    }
    for (guint i = 0; i < search->step_count; i++)
        if (is_open(search, i)) choice_at(search->choices, i)->winner = racer(search, i, 0)->group;
    return true;
}

// --- The winners against the present groups ---

typedef struct {
    Search *search;
    Extent *winners;
    GPtrArray *turns[2]; // of timings, for each step; the present groups are side 0
} Final;

static bool take_final_turn(void *context, int side, Error *error) {
    const Final *final = context;
    Timer *timer = final->search->timer;
    Trial trial = {.runs = timer_runs_in_turn(timer)};
    g_autoptr(Times) times = timer_try(timer, trial, side ? final->winners : NULL, error);
    for (guint i = 0; times && i < final->search->step_count; i++) {
        double least = least_seconds(times, i);
        g_array_append_val(final->turns[side]->pdata[i], least);
    }
    return times != NULL;
}

// The timings that made a winner flatter it, so only new ones count.
static bool confirm_winners(Search *search, Extent *winners, Error *error) {
    g_autoptr(GPtrArray) present = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    g_autoptr(GPtrArray) challenging = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    for (guint i = 0; i < search->step_count; i++) {
        g_ptr_array_add(present, timings_new());
        g_ptr_array_add(challenging, timings_new());
    }
    show_progress(search, 0.7);
    Final final = {search, winners, {present, challenging}};
    if (!race_run(&confirming, take_final_turn, &final, error)) return false;
    bool is_vague = false;
    for (guint i = 0; i < search->step_count; i++)
        is_vague |= is_open(search, i) && ratio_is_vague(ratio_of(present->pdata[i], challenging->pdata[i]));
    if (is_vague && !race_run(&race_extension, take_final_turn, &final, error)) return false;
    for (guint i = 0; i < search->step_count; i++) {
        if (!is_open(search, i)) continue;
        Choice *choice = choice_at(search->choices, i);
        choice->ratio = ratio_of(present->pdata[i], challenging->pdata[i]);
        choice->present_seconds = summary_of(present->pdata[i]).median;
        choice->winner_seconds = summary_of(challenging->pdata[i]).median;
        choice->outcome =
            ratio_verdict(choice->ratio) == VERDICT_FASTER ? OUTCOME_FASTER : OUTCOME_NONE_FASTER;
    }
    return true;
}

// --- All groups together ---

// Gives up on the steps with this outcome unless the groups leave the result the same.
static bool check_together(Search *search, const Extent *groups, Outcome outcome, Error *error) {
    Fate fate = FATE_UNTRIED;
    g_autoptr(Times) times = NULL;
    if (!try_groups(search, groups, (Trial){.runs = 1, .hashes = true}, &fate, &times, error)) return false;
    for (guint i = 0; fate != FATE_SAME && i < search->step_count; i++)
        if (choice_at(search->choices, i)->outcome == outcome)
            choice_at(search->choices, i)->outcome = OUTCOME_NOT_TOGETHER;
    return fate != FATE_DIFFERS || find_varying_steps(search, error);
}

static bool hold_final(Search *search, Error *error) {
    g_autofree Extent *winners = g_new0(Extent, search->step_count);
    for (guint i = 0; i < search->step_count; i++) winners[i] = choice_at(search->choices, i)->winner;
    return check_together(search, winners, OUTCOME_OPEN, error) &&
           (!has_open_step(search) || confirm_winners(search, winners, error));
}

// In a new process, as the user will run it, where no earlier launch has left anything in local memory.
static bool check_as_pasted(Search *search, Error *error) {
    g_autofree Extent *groups = groups_to_write(search->timer->job, search->choices);
    bool has_any = false;
    for (guint i = 0; i < search->step_count; i++) has_any |= groups[i].axes[0] > 0;
    if (!has_any) return true;
    timer_replace_worker(search->timer);
    search->timer->run_seconds += search->timer->job->wall_seconds; // it may have to compile again
    return check_together(search, groups, OUTCOME_FASTER, error);
}

static bool run_stages(Search *search, Error *error) {
    if (!has_open_step(search)) return true;
    if (!find_varying_steps(search, error) || !screen_all(search, error)) return false;
    if (!has_open_step(search)) return true;
    return race_candidates(search, error) && hold_final(search, error) && check_as_pasted(search, error);
}

bool search_groups(Timer *timer, GArray *choices, Error *error) {
    g_autofree bool *varies = g_new0(bool, choices->len);
    Search search = {timer, choices, choices->len, varies, .bar = progress_bar(timer->flags)};
    bool ok = run_stages(&search, error);
    progress_erase(&search.bar);
    return ok;
}
