#include "worker/schedule.h"

#include <math.h>

// Each task costs a drained pipeline or a transfer of moments, so a smaller gain is not worth a new one.
#define MIN_GAIN_SECONDS 0.25
// News of progress is up to a tenth of a second old, and a cut must lie ahead of the hand that is robbed.
#define MARGIN_SECONDS 0.2
// A thief takes a little less than its share, so that it is not the last to finish.
#define THIEF_SHARE 0.9
#define WINDOW_TASK_UNITS 4
// Another device needs about this long to start, build and show its speed.
#define WORTH_HELP_SECONDS 4.0

static int overlap(Interval a, Interval b) {
    return MAX(MIN(a.end, b.end) - MAX(a.first, b.first), 0);
}

int schedule_done_within(const Schedule *schedule, Interval units) {
    int count = 0;
    for (guint i = 0; i < schedule->done->len; i++)
        count += overlap(g_array_index(schedule->done, Interval, i), units);
    return count;
}

void schedule_mark_done(Schedule *schedule, Interval units) {
    guint at = 0;
    while (at < schedule->done->len) {
        Interval other = g_array_index(schedule->done, Interval, at);
        if (other.first > units.end) break;
        if (other.end < units.first) {
            at++;
            continue;
        }
        units = (Interval){MIN(units.first, other.first), MAX(units.end, other.end)};
        g_array_remove_index(schedule->done, at);
    }
    g_array_insert_val(schedule->done, at, units);
}

void schedule_note_progress(Hand *hand, double units_done, double now) {
    if (units_done <= hand->units_done || hand->started == 0) return;
    hand->units_done = units_done;
    hand->advanced = now;
    hand->rate = units_done / fmax(now - hand->started, 1e-6);
}

// The first units that are neither done nor, with `or_taken`, in anyone's task.
static Interval first_gap(const Schedule *schedule, bool or_taken) {
    Interval gap = schedule->job;
    int count = (int)schedule->done->len + (or_taken ? schedule->hand_count : 0);
    for (int i = 0; i < count; i++) {
        int hand = i - (int)schedule->done->len;
        Interval taken = hand < 0 ? g_array_index(schedule->done, Interval, i) : schedule->hands[hand].task;
        if (overlap(taken, gap) == 0) continue;
        if (taken.first > gap.first) {
            gap.end = taken.first;
        } else {
            gap = (Interval){MIN(taken.end, schedule->job.end), schedule->job.end};
            i = -1;
        }
    }
    return gap;
}

static Interval free_units(const Schedule *schedule, const Hand *hand) {
    Interval gap = first_gap(schedule, true);
    int peers = 0;
    int free_peers = 0;
    double best_rate = 0;
    for (const Hand *other = schedule->hands; other < schedule->hands + schedule->hand_count; other++) {
        if (other->is_out) continue;
        peers += other->is_peer;
        free_peers += other->is_peer && interval_length(other->task) == 0;
        best_rate = fmax(best_rate, other->rate);
    }
    if (!hand->is_peer && free_peers > 0) return (Interval){0};
    int units = hand->is_peer ? (int)ceil(interval_length(gap) / fmax(free_peers, 1)) : interval_length(gap);
    if (schedule->window) {
        // A device that cannot finish a unit while the best fills half the window would only hold it up.
        if (!hand->is_peer && peers > 0 && hand->rate * schedule->window < 2 * best_rate)
            return (Interval){0};
        // A slower one gets fewer, or the window would fill while it works.
        double pace = hand->rate > 0 ? hand->rate / best_rate : 1;
        int most = hand->is_peer ? (int)fmax(round(WINDOW_TASK_UNITS * pace), 1) : 1;
        units = MIN(MIN(units, most), first_gap(schedule, false).first + schedule->window - gap.first);
    }
    return (Interval){gap.first, gap.first + MAX(units, 0)};
}

static bool is_raced(const Schedule *schedule, const Hand *hand) {
    for (const Hand *other = schedule->hands; other < schedule->hands + schedule->hand_count; other++)
        if (other != hand && overlap(other->task, hand->task) > 0) return true;
    return false;
}

// How long it will be until the first of the hands that have these units is through with them.
static double seconds_left(const Schedule *schedule, Interval task, double now) {
    double least = INFINITY;
    for (const Hand *hand = schedule->hands; hand < schedule->hands + schedule->hand_count; hand++) {
        if (overlap(hand->task, task) == 0) continue;
        double left = interval_length(hand->task) - hand->units_done;
        // One that has been silent for a while is likely to stay so for as long again.
        least = fmin(least, fmax(hand->rate > 0 ? left / hand->rate : 0, now - hand->advanced));
    }
    return least;
}

// What `thief` could take off the victim's hands, and how many seconds that would gain.
static Interval plan_theft(const Schedule *schedule, const Hand *thief, const Hand *victim, double now,
                           double *gain) {
    if (!schedule->window && victim->rate > 0 && !is_raced(schedule, victim)) {
        double left = interval_length(victim->task) - victim->units_done;
        double fair = left * thief->rate / (thief->rate + victim->rate) * THIEF_SHARE;
        int units = (int)fmax(fmin(fair, left - 1 - victim->rate * MARGIN_SECONDS), 0);
        *gain = units / victim->rate;
        if (*gain >= MIN_GAIN_SECONDS) return (Interval){victim->task.end - units, victim->task.end};
    }
    // A thief has shown no speed if the job had too few units to give it one. It races as a newcomer would.
    double redo_seconds = thief->rate > 0 ? interval_length(victim->task) / thief->rate : WORTH_HELP_SECONDS;
    double wait_seconds = seconds_left(schedule, victim->task, now);
    *gain = wait_seconds > redo_seconds ? wait_seconds : 0;
    return victim->task;
}

static Interval stolen_units(Schedule *schedule, const Hand *thief, double now, Hand **robbed) {
    Hand *chosen = NULL;
    Interval loot = {0};
    double best_gain = 0;
    for (Hand *victim = schedule->hands; victim < schedule->hands + schedule->hand_count; victim++) {
        if (interval_length(victim->task) == 0 ||
            schedule_done_within(schedule, victim->task) == interval_length(victim->task))
            continue;
        double gain = 0;
        Interval units = plan_theft(schedule, thief, victim, now, &gain);
        if (gain <= best_gain) continue;
        best_gain = gain;
        chosen = victim;
        loot = units;
    }
    if (chosen && loot.first > chosen->task.first) {
        chosen->task.end = loot.first;
        *robbed = chosen;
    }
    return loot;
}

bool schedule_assign(Schedule *schedule, Hand *hand, double now, Hand **robbed) {
    *robbed = NULL;
    Interval task = free_units(schedule, hand);
    if (interval_length(task) == 0) task = stolen_units(schedule, hand, now, robbed);
    if (interval_length(task) == 0) return false;
    *hand = (Hand){.is_peer = hand->is_peer, .task = task, .advanced = now, .rate = hand->rate};
    return true;
}

bool schedule_needs_help(const Schedule *schedule, double now) {
    double left = interval_length(schedule->job) - schedule_done_within(schedule, schedule->job);
    double rate = 0;
    bool has_peers = false;
    for (const Hand *hand = schedule->hands; hand < schedule->hands + schedule->hand_count; hand++) {
        if (hand->is_out || !hand->is_peer) continue;
        bool is_at_work = interval_length(hand->task) > 0;
        if (is_at_work && now - hand->advanced > WORTH_HELP_SECONDS) return true;
        has_peers = true;
        rate += hand->rate;
        left -= is_at_work ? hand->units_done : 0;
    }
    // A first rate includes the start of the pipeline.
    bool is_settled = schedule->window || left < 0.9 * interval_length(schedule->job) ||
                      now - schedule->hands[0].started > 1;
    return !has_peers || (is_settled && rate > 0 && left / rate > WORTH_HELP_SECONDS);
}
