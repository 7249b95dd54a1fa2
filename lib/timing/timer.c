#include "timing/timer.h"

#include "app/report.h"
#include "base/clock.h"

#include <fcntl.h>
#include <math.h>
#include <stdio.h>
#include <unistd.h>

// A GPU takes some tenths of a second to leave its idle clock.
#define WARM_UP_SECONDS 0.3
// Beside a run this long, the driver's first-time work is too little to need a second one.
#define SLOW_RUN_SECONDS 2.0
// Longer launches stay in slices on a GPU, whose desktop would freeze and whose watchdog would end them.
#define WHOLE_LAUNCH_SECONDS 0.25
// A turn of several runs has a good chance of one that no other process disturbed.
#define TURN_SECONDS 0.01
#define MAX_RUNS_IN_TURN 8

bool timer_check_flags(const Command *command, Error *error) {
    const Job *flags = command->flags;
    const struct {
        bool is_used;
        const char *name, *cure;
    } refusals[] = {
        {flags->outputs.path != NULL, "an output file", "it writes no picture, so leave the file out"},
        {devices_are_several(&flags->device), "several devices", "choose one with -d"},
        {flags->picture.noise > 0, "--noise", "each run must do the same work, so use --samples N"},
        {flags->picture.budget_seconds > 0, "--budget", "each run must do the same work, so use --samples N"},
        {command_worker_kind(command) != WORKER_WARM, "a pipe such as <(...)",
         "it is read many times, so save it as a file"},
        {flags->device.profile, "--profile", "leave one out"},
        {flags->command.strict, "--strict", "leave one out"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(refusals); i++)
        if (refusals[i].is_used)
            return fail(error, STATUS_USAGE, "%s cannot be combined with %s; %s",
                        flags->command.bench ? "--bench" : "--tune", refusals[i].name, refusals[i].cure);
    return true;
}

typedef struct {
    Times *times;
    Image *picture;
} Answer;

static bool on_message(void *context, const Message *message, Error *error) {
    Answer *answer = context;
    if (message->type == MESSAGE_TIMES) answer->times = times_unpack(message->data);
    return message->type != MESSAGE_PICTURE || message_picture(message, answer->picture, error);
}

static bool start_worker(Timer *timer, Error *error) {
    worker_close(&timer->worker);
    return worker_start(&timer->worker, timer->flags, timer->words, WORKER_SPAWNED, error);
}

// Only the first run's printf() is shown.
static Times *ask(Timer *timer, Request request, Report *report, Error *error) {
    Command *command = timer->command;
    Streams streams = command->streams;
    int nothing = open("/dev/null", O_WRONLY | O_CLOEXEC);
    if (!request.trial.is_first) command->streams.kernel_printf = nothing;
    Answer answer = {.picture = &timer->picture};
    request.action = ACTION_TIME;
    bool ok = command_follow(command, &timer->worker, request, on_message, &answer, report);
    command->streams = streams;
    close(nothing);
    if (ok) return answer.times;
    times_free(answer.times);
    *error = report->error;
    return NULL;
}

static void keep_short_launches_whole(Timer *timer, const Times *times) {
    for (guint i = 0; i < times->steps->len; i++) {
        double launches = (double)times_step(times, i)->launches;
        g_array_index(timer->steps, StepTrial, i).is_whole |=
            timer->report->device.kind != DEVICE_GPU ||
            times_seconds(times, 0, i) < WHOLE_LAUNCH_SECONDS * launches;
    }
}

bool timer_open(Timer *timer, bool wants_picture, Error *error) {
    timer->report = g_new0(Report, 1);
    Request request = {.delivery = wants_picture ? DELIVER_FLOATS : DELIVER_NOTHING,
                       .trial = {.runs = 1, .is_first = true, .hashes = true}};
    timer->job = start_worker(timer, error) ? ask(timer, request, timer->report, error) : NULL;
    if (!timer->job) return false;
    timer->steps = g_array_new(false, true, sizeof(StepTrial));
    g_array_set_size(timer->steps, timer->job->steps->len);
    keep_short_launches_whole(timer, timer->job);
    for (guint i = 0; i < timer->steps->len; i++) timer->run_seconds += times_seconds(timer->job, 0, i);
    return true;
}

bool timer_warm_up(Timer *timer, Error *error) {
    if (timer->run_seconds > SLOW_RUN_SECONDS && timer->worker.pid) return true;
    timer->run_seconds = INFINITY;
    for (double spent = 0; spent < WARM_UP_SECONDS;) {
        g_autoptr(Times) times = timer_try(timer, (Trial){.runs = 1}, NULL, error);
        if (!times) return false;
        keep_short_launches_whole(timer, times);
        timer->run_seconds = MIN(timer->run_seconds, times->wall_seconds);
        spent += times->wall_seconds;
    }
    return true;
}

Times *timer_try(Timer *timer, Trial trial, const Extent *groups, Error *error) {
    if (!timer->worker.pid && !start_worker(timer, error)) return NULL;
    g_autoptr(GArray) steps = g_array_copy(timer->steps);
    for (guint i = 0; groups && i < steps->len; i++) g_array_index(steps, StepTrial, i).group = groups[i];
    trial.steps = steps;
    g_autofree Report *report = g_new(Report, 1);
    return ask(timer, (Request){.trial = trial}, report, error);
}

void timer_replace_worker(Timer *timer) {
    worker_close(&timer->worker);
}

int timer_runs_in_turn(const Timer *timer) {
    return (int)CLAMP(TURN_SECONDS / timer->run_seconds, 1, MAX_RUNS_IN_TURN);
}

int timer_finish(const Timer *timer, const Error *error, json_t *extra) {
    const Command *command = timer->command;
    int status = error->status == STATUS_OK ? STATUS_OK : command_fail(command, error);
    if (status == STATUS_OK && !command->flags->command.quiet) {
        fflush(stdout);
        fprintf(stderr, "runcl: timed on %s%s, in %.2f s\n", timer->report->device.name,
                timer->report->is_fallback ? " (on the CPU, for want of a GPU)" : "",
                clock_seconds() - command->started);
    }
    if (!command->flags->command.json) return status;
    g_autoptr(json_t) whole = json_pack("{si}", "status", status);
    if (status == STATUS_OK) {
        json_object_set_new(whole, "device", device_to_json(&timer->report->device));
        json_object_update(whole, extra);
    } else {
        json_object_set_new(whole, "error", json_text(error->message));
    }
    print_json(whole);
    return status;
}

void timer_clear(Timer *timer) {
    worker_close(&timer->worker);
    g_clear_pointer(&timer->job, times_free);
    g_clear_pointer(&timer->report, g_free);
    g_clear_pointer(&timer->steps, g_array_unref);
    image_clear(&timer->picture);
}
