// usage: schedulesim CASE
// Runs multi/schedule.h against simulated devices and a simulated clock, in the way that app/team.c does,
// and checks what it promises. The cases are listed in main().
#include "multi/schedule.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#define TICK_SECONDS 0.02
#define CLOCK_START 1000.0 // the schedule takes a time of 0 for "not yet"
#define TASK_START_SECONDS 0.06
#define JOIN_SECONDS 1.0 // for a device unlike the best to start and build
enum { MAX_DEVICES = 5, MAX_UNITS = 4000, TICKS_PER_NEWS = 5, WINDOW = 16, RANDOM_JOBS = 1500 };

// Files and samples count when their task ends; the frames of a stream count one by one, and are wanted in
// order. A task's samples are dropped whole if another has delivered any of them.
typedef enum { FILES, SAMPLES, STREAM, KIND_COUNT } Kind;

typedef struct {
    double speed;              // units a second
    bool is_unlike;            // the first device, and so joins only when called
    double fails_at, hangs_at; // seconds; 0 for never
    // What the run makes of it:
    bool is_called;
    double ready_at, progress; // of its task
    int delivered, credit;     // units of its task that it has handed in; units that it was first with
} Device;

typedef struct {
    Kind kind;
    Interval units;
    Device devices[MAX_DEVICES]; // up to the first without a speed
    int seed;
    // What the run makes of it:
    DeviceShare shares[MAX_DEVICES];
    Schedule schedule;
    bool is_done[MAX_UNITS]; // kept apart from the schedule's own account
    int done_count, done_in_order;
    double seconds, work; // units rendered, wasted ones included
} Job;

#define CHECK(job, condition) check(job, condition, #condition, __LINE__)

static void check(const Job *job, bool holds, const char *condition, int line) {
    if (holds) return;
    fprintf(stderr, "line %d: not true: %s\nseed %d, kind %d, %d of %d units after %.2f s\n", line, condition,
            job->seed, job->kind, job->done_count, interval_length(job->units), job->seconds);
    for (int i = 0; i < job->schedule.share_count; i++) {
        const Device *device = &job->devices[i];
        fprintf(stderr, "  speed %.2f, unlike %d, fails at %.2f, hangs at %.2f: did %d, has %d to %d\n",
                device->speed, device->is_unlike, device->fails_at, device->hangs_at, device->credit,
                job->shares[i].task.first, job->shares[i].task.end);
    }
    _Exit(1);
}

static double now(const Job *job) {
    return CLOCK_START + job->seconds;
}

static bool has_come(const Job *job, double seconds) {
    return seconds > 0 && job->seconds >= seconds;
}

static int count_done(const Job *job, Interval units) {
    int count = 0;
    for (int unit = units.first; unit < units.end; unit++) count += job->is_done[unit - job->units.first];
    return count;
}

static void deliver(Job *job, Device *device, Interval units) {
    int known = count_done(job, units);
    CHECK(job, schedule_done_within(&job->schedule, units) == known);
    if (job->kind == SAMPLES && known > 0) return;
    if (job->kind == STREAM) CHECK(job, units.end <= job->units.first + job->done_in_order + WINDOW);
    for (int unit = units.first; unit < units.end; unit++) job->is_done[unit - job->units.first] = true;
    device->credit += interval_length(units) - known;
    job->done_count += interval_length(units) - known;
    while (job->done_in_order < MAX_UNITS && job->is_done[job->done_in_order]) job->done_in_order++;
    schedule_mark_done(&job->schedule, units);
}

static void assign_task(Job *job, Device *device, DeviceShare *share) {
    if (share->is_out || interval_length(share->task) > 0) return;
    if (device->is_unlike && !device->is_called) {
        device->is_called = schedule_needs_help(&job->schedule, now(job));
        device->ready_at = device->is_called ? job->seconds + JOIN_SECONDS + 2 / device->speed : 0;
        return;
    }
    if (job->seconds < device->ready_at) return;
    if (device->is_unlike && share->rate == 0) share->rate = device->speed; // as its trials showed
    DeviceShare *shortened = NULL;
    if (!schedule_assign(&job->schedule, share, now(job), &shortened)) return;

    Interval task = share->task;
    CHECK(job, job->units.first <= task.first && task.first < task.end && task.end <= job->units.end);
    CHECK(job, count_done(job, task) < interval_length(task));
    if (shortened) {
        CHECK(job, shortened != share && shortened->task.end == task.first);
        CHECK(job, job->devices[shortened - job->shares].progress < interval_length(shortened->task));
    }
    device->progress = device->delivered = 0;
    device->ready_at = job->seconds + TASK_START_SECONDS;
}

static void render(Job *job, Device *device, DeviceShare *share, bool sends_news) {
    const Interval task = share->task;
    const int length = interval_length(task);
    if (length == 0 || job->seconds < device->ready_at || has_come(job, device->hangs_at)) return;
    if (share->started == 0) share->started = share->advanced = now(job) - TICK_SECONDS;
    double step = fmin(device->speed * TICK_SECONDS, length - device->progress);
    job->work += step;
    device->progress = step < device->speed * TICK_SECONDS ? length : device->progress + step;
    for (; job->kind == STREAM && device->delivered < (int)device->progress; device->delivered++)
        deliver(job, device, (Interval){task.first + device->delivered, task.first + device->delivered + 1});
    if (sends_news || device->progress >= length)
        schedule_note_progress(share, floor(device->progress), now(job));
    if (device->progress < length) return;
    if (job->kind != STREAM) deliver(job, device, task);
    share->task = (Interval){0};
}

// A device that has been overtaken is told to stop, and is killed if it hangs.
static void stop_useless_tasks(Job *job, const Device *device, DeviceShare *share) {
    int done = schedule_done_within(&job->schedule, share->task);
    bool is_overtaken = done > 0 && (done == interval_length(share->task) || job->kind == SAMPLES);
    share->is_out |= has_come(job, device->fails_at) || (is_overtaken && has_come(job, device->hangs_at));
    if (is_overtaken || share->is_out) share->task = (Interval){0};
}

// The job must be whole within that time.
static void run(Job *job, double limit_seconds) {
    g_autoptr(GArray) done = g_array_new(false, false, sizeof(Interval));
    int count = 0;
    for (; count < MAX_DEVICES && job->devices[count].speed > 0; count++)
        job->shares[count].is_peer = !job->devices[count].is_unlike;
    job->schedule = (Schedule){job->units, job->kind == STREAM ? WINDOW : 0, done, job->shares, count};
    for (int tick = 1; job->done_count < interval_length(job->units); tick++) {
        CHECK(job, job->seconds < limit_seconds);
        for (int i = 0; i < count; i++) stop_useless_tasks(job, &job->devices[i], &job->shares[i]);
        for (int i = 0; i < count; i++) assign_task(job, &job->devices[i], &job->shares[i]);
        job->seconds = tick * TICK_SECONDS;
        for (int i = 0; i < count; i++)
            render(job, &job->devices[i], &job->shares[i], tick % TICKS_PER_NEWS == 0);
    }
    CHECK(job, done->len == 1 && schedule_done_within(&job->schedule, job->units) == job->done_count);
}

static void shares_follow_speeds(Kind kind) {
    const double total_speed = 4 + 4 + 2 + 1;
    Job job = {kind, {7, 1107}, .devices = {{.speed = 4}, {.speed = 4}, {.speed = 2}, {.speed = 1}}};
    // A stream's short tasks each have a start to pay for, and its window can fill.
    const double slack = kind == STREAM ? 0.2 : 0.03;
    run(&job, (1 + slack) * interval_length(job.units) / total_speed);
    for (int i = 0; i < job.schedule.share_count; i++) {
        double fair = interval_length(job.units) * job.devices[i].speed / total_speed;
        CHECK(&job, fabs(job.devices[i].credit - fair) < slack * fair + 2);
    }
    CHECK(&job, job.work < (1 + slack) * interval_length(job.units));
}

static void help_comes_when_it_pays(Kind kind) {
    Job brief = {kind, {0, 16}, .devices = {{.speed = 10}, {.speed = 5, .is_unlike = true}}};
    run(&brief, 2);
    CHECK(&brief, !brief.devices[1].is_called);

    Job lengthy = {kind, {0, 600}, .devices = {{.speed = 10}, {.speed = 5, .is_unlike = true}}};
    run(&lengthy, 52); // the first alone needs 60 s, and both from the start would need 40
    CHECK(&lengthy, lengthy.devices[1].credit > 120);
}

static void a_slow_device_holds_up_nobody(Kind kind) {
    Job alone = {kind, {0, 400}, .devices = {{.speed = 20}}};
    run(&alone, 30);
    Job helped = {kind, {0, 400}, .devices = {{.speed = 20}, {.speed = 0.5, .is_unlike = true}}};
    run(&helped, alone.seconds + 0.2);
    Job crawling = {kind, {0, 400}, .devices = {{.speed = 20}, {.speed = 0.01}}};
    run(&crawling, 1.5 * alone.seconds);
}

static void lost_work_is_done_again(Kind kind) {
    Job failing = {kind, {0, 200}, .devices = {{.speed = 10}, {.speed = 10, .fails_at = 5}}};
    run(&failing, 22);
    Job hanging = {kind, {0, 200}, .devices = {{.speed = 10}, {.speed = 10, .hangs_at = 5}}};
    run(&hanging, 24);
    Job rescued = {
        kind, {0, 20}, .devices = {{.speed = 10, .fails_at = 0.3}, {.speed = 5, .is_unlike = true}}};
    run(&rescued, 8);
}

// One device is sound. However slow or broken the others are, they may cost it only so much time.
static void random_teams_finish(Kind kind) {
    for (int seed = 1; seed <= RANDOM_JOBS; seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        const int count = g_rand_int_range(random, 1, MAX_DEVICES + 1);
        const int sound = g_rand_int_range(random, 0, count);
        const int first = g_rand_int_range(random, 0, 100);
        const int length = (int)pow(MAX_UNITS, g_rand_double(random));
        const double seconds_alone = g_rand_double_range(random, 0.5, 30);
        Job job = {kind, {first, first + length}, .seed = seed};
        for (int i = 0; i < count; i++) {
            Device *device = &job.devices[i];
            device->speed = length / seconds_alone;
            device->is_unlike = i > 0 && g_rand_boolean(random);
            if (i == sound) continue;
            device->speed *= pow(10, g_rand_double_range(random, -2, 1));
            int fate = g_rand_int_range(random, 0, 4);
            if (fate == 0) device->fails_at = g_rand_double_range(random, 0.01, seconds_alone / 2);
            if (fate == 1) device->hangs_at = g_rand_double_range(random, 0.01, seconds_alone / 2);
        }
        // A stream may come in tasks of one frame. A late joiner is called after 4 s, and has two trials.
        double starts = kind == STREAM ? length * (TASK_START_SECONDS + 2 * TICK_SECONDS) : 0;
        double joining = 4 + JOIN_SECONDS + 2 * seconds_alone / length;
        run(&job, 4 * (seconds_alone + starts) + 2 * joining);
    }
}

int main(int argc, char **argv) {
    static const struct {
        const char *name;
        void (*check)(Kind kind);
    } cases[] = {{"shares", shares_follow_speeds},
                 {"help", help_comes_when_it_pays},
                 {"slow", a_slow_device_holds_up_nobody},
                 {"faults", lost_work_is_done_again},
                 {"random", random_teams_finish}};
    for (size_t i = 0; argc == 2 && i < G_N_ELEMENTS(cases); i++) {
        if (!g_str_equal(argv[1], cases[i].name)) continue;
        for (Kind kind = 0; kind < KIND_COUNT; kind++) cases[i].check(kind);
        return 0;
    }
    fputs("usage: schedulesim shares|help|slow|faults|random\n", stderr);
    return 2;
}
