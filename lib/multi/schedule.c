#include "multi/schedule.h"

#include <math.h>

// Each task costs a drained pipeline or a transfer of stats, so a smaller gain is not worth a new one.
#define MIN_GAIN_SECONDS 0.25
// News of progress is up to a tenth of a second old, and a cut must lie ahead of the share that is shortened.
#define MARGIN_SECONDS 0.2
// A taker takes a little less than its share, so that it is not the last to finish.
#define TAKER_SHARE 0.9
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

void schedule_note_progress(DeviceShare *share, double units_done, double now) {
    if (units_done <= share->units_done || share->started == 0) return;
    share->units_done = units_done;
    share->advanced = now;
    share->rate = units_done / fmax(now - share->started, 1e-6);
}

// The first units that are neither done nor, with `or_taken`, in anyone's task.
static Interval first_gap(const Schedule *schedule, bool or_taken) {
    Interval gap = schedule->units;
    int count = (int)schedule->done->len + (or_taken ? schedule->share_count : 0);
    for (int i = 0; i < count; i++) {
        int share = i - (int)schedule->done->len;
        Interval taken =
            share < 0 ? g_array_index(schedule->done, Interval, i) : schedule->shares[share].task;
        if (overlap(taken, gap) == 0) continue;
        if (taken.first > gap.first) {
            gap.end = taken.first;
        } else {
            gap = (Interval){MIN(taken.end, schedule->units.end), schedule->units.end};
            i = -1; // the gap has moved, so start over
        }
    }
    return gap;
}

static Interval free_units(const Schedule *schedule, const DeviceShare *share) {
    Interval gap = first_gap(schedule, true);
    int peers = 0;
    int free_peers = 0;
    double best_rate = 0;
    for (const DeviceShare *other = schedule->shares; other < schedule->shares + schedule->share_count;
         other++) {
        if (other->is_out) continue;
        peers += other->is_peer;
        free_peers += other->is_peer && interval_length(other->task) == 0;
        best_rate = fmax(best_rate, other->rate);
    }
    if (!share->is_peer && free_peers > 0) return (Interval){0};
    int units = share->is_peer ? (int)ceil(interval_length(gap) / fmax(free_peers, 1)) : interval_length(gap);
    if (schedule->window) {
        // A device that cannot finish a unit while the best fills half the window would only hold it up.
        if (!share->is_peer && peers > 0 && share->rate * schedule->window < 2 * best_rate)
            return (Interval){0};
        // A slower one gets fewer, or the window would fill while it works.
        double pace = share->rate > 0 ? share->rate / best_rate : 1;
        int most = share->is_peer ? (int)fmax(round(WINDOW_TASK_UNITS * pace), 1) : 1;
        units = MIN(MIN(units, most), first_gap(schedule, false).first + schedule->window - gap.first);
    }
    return (Interval){gap.first, gap.first + MAX(units, 0)};
}

static bool is_raced(const Schedule *schedule, const DeviceShare *share) {
    for (const DeviceShare *other = schedule->shares; other < schedule->shares + schedule->share_count;
         other++)
        if (other != share && overlap(other->task, share->task) > 0) return true;
    return false;
}

// How long it will be until the first of the shares that have these units is through with them.
static double seconds_left(const Schedule *schedule, Interval task, double now) {
    double least = INFINITY;
    for (const DeviceShare *share = schedule->shares; share < schedule->shares + schedule->share_count;
         share++) {
        if (overlap(share->task, task) == 0) continue;
        double left = interval_length(share->task) - share->units_done;
        // One that has been silent for a while is likely to stay so for as long again.
        least = fmin(least, fmax(share->rate > 0 ? left / share->rate : 0, now - share->advanced));
    }
    return least;
}

// What `taker` could take off the holder's task, and how many seconds that would gain.
static Interval plan_takeover(const Schedule *schedule, const DeviceShare *taker, const DeviceShare *holder,
                              double now, double *gain) {
    if (!schedule->window && holder->rate > 0 && !is_raced(schedule, holder)) {
        double left = interval_length(holder->task) - holder->units_done;
        double fair = left * taker->rate / (taker->rate + holder->rate) * TAKER_SHARE;
        int units = (int)fmax(fmin(fair, left - 1 - holder->rate * MARGIN_SECONDS), 0);
        *gain = units / holder->rate;
        if (*gain >= MIN_GAIN_SECONDS) return (Interval){holder->task.end - units, holder->task.end};
    }
    // A taker has shown no speed if the job had too few units to give it one. It races as a newcomer would.
    double redo_seconds = taker->rate > 0 ? interval_length(holder->task) / taker->rate : WORTH_HELP_SECONDS;
    double wait_seconds = seconds_left(schedule, holder->task, now);
    *gain = wait_seconds > redo_seconds ? wait_seconds : 0;
    return holder->task;
}

static Interval units_taken_over(Schedule *schedule, const DeviceShare *taker, double now,
                                 DeviceShare **shortened) {
    DeviceShare *chosen = NULL;
    Interval taken = {0};
    double best_gain = 0;
    for (DeviceShare *holder = schedule->shares; holder < schedule->shares + schedule->share_count;
         holder++) {
        if (interval_length(holder->task) == 0 ||
            schedule_done_within(schedule, holder->task) == interval_length(holder->task))
            continue;
        double gain = 0;
        Interval units = plan_takeover(schedule, taker, holder, now, &gain);
        if (gain <= best_gain) continue;
        best_gain = gain;
        chosen = holder;
        taken = units;
    }
    if (chosen && taken.first > chosen->task.first) {
        chosen->task.end = taken.first;
        *shortened = chosen;
    }
    return taken;
}

bool schedule_assign(Schedule *schedule, DeviceShare *share, double now, DeviceShare **shortened) {
    *shortened = NULL;
    Interval task = free_units(schedule, share);
    if (interval_length(task) == 0) task = units_taken_over(schedule, share, now, shortened);
    if (interval_length(task) == 0) return false;
    *share = (DeviceShare){.is_peer = share->is_peer, .task = task, .advanced = now, .rate = share->rate};
    return true;
}

bool schedule_needs_help(const Schedule *schedule, double now) {
    double left = interval_length(schedule->units) - schedule_done_within(schedule, schedule->units);
    double rate = 0;
    bool has_peers = false;
    for (const DeviceShare *share = schedule->shares; share < schedule->shares + schedule->share_count;
         share++) {
        if (share->is_out || !share->is_peer) continue;
        bool is_at_work = interval_length(share->task) > 0;
        if (is_at_work && now - share->advanced > WORTH_HELP_SECONDS) return true;
        has_peers = true;
        rate += share->rate;
        left -= is_at_work ? share->units_done : 0;
    }
    // A first rate includes the start of the pipeline.
    bool is_settled = schedule->window || left < 0.9 * interval_length(schedule->units) ||
                      now - schedule->shares[0].started > 1;
    return !has_peers || (is_settled && rate > 0 && left / rate > WORTH_HELP_SECONDS);
}
