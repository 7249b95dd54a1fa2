// Who renders which frames or samples, called units, when several devices share a job. It only decides: no
// process is touched here.
//
// Devices like the best one start with equal shares. Any that comes free takes what nobody has; failing that,
// the tail of another's task, by their speeds; failing that, it races a straggler for its whole task, even
// one that is raced already. So nobody ever waits for a slower device for longer than it would take to do
// that work again.
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
    int first, end;
} Interval;

typedef struct {
    bool is_out;                 // it failed, or may not take part
    bool is_peer;                // it is like the best device
    Interval task;               // empty while it has none
    double started;              // when the task's kernels began to run; 0 before
    double units_done, advanced; // within the task, and when that last grew
    double rate;                 // units a second; 0 while unknown
} DeviceShare;

typedef struct {
    Interval units; // of the whole job
    int window;     // if not 0, units are wanted in order, and at most this many may wait for an earlier one
    GArray *done;   // of Interval: apart, and in order
    DeviceShare *shares;
    int share_count;
} Schedule;

// Gives a free share a task, if one is worth its while. *shortened is then the share whose task has been
// shortened for it, or NULL.
bool schedule_assign(Schedule *schedule, DeviceShare *share, double now, DeviceShare **shortened);

// Whether the devices like the best are all out, or will be at it for long enough to be worth starting
// another.
bool schedule_needs_help(const Schedule *schedule, double now);

void schedule_note_progress(DeviceShare *share, double units_done, double now);
void schedule_mark_done(Schedule *schedule, Interval units);

// How many of these units are done.
int schedule_done_within(const Schedule *schedule, Interval units);

static inline int interval_length(Interval interval) {
    return interval.end - interval.first;
}
