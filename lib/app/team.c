// --device all: a worker for each device, fed by worker/schedule.h, with results gathered by app/harvest.h.
#include "app/team.h"

#include "app/report.h"
#include "base/clock.h"
#include "base/file.h"
#include "job/value.h"
#include "job/variables.h"
#include "render/frame_span.h"
#include "render/session.h"

#include <poll.h>
#include <sched.h>
#include <stdio.h>
#include <string.h>

// A device unlike the best renders a unit for nothing to show its speed: twice, as the first includes
// compilation.
#define TRIALS 2
#define RETHINK_MS 20

static bool take_devices(void *context, const Message *message, Error *error) {
    Team *team = context;
    if (message->type != MESSAGE_DEVICES) return true;
    const DeviceInfo *devices = message->data;
    g_autoptr(GArray) chosen =
        devices_choose(team->command->flags, devices, message->bytes / sizeof *devices, error);
    if (!chosen) return false;
    team->count = team->harvest.schedule.hand_count = (int)chosen->len;
    team->members = g_new0(Member, chosen->len);
    team->hands = team->harvest.schedule.hands = g_new0(Hand, chosen->len);
    for (int i = 0; i < team->count; i++) {
        Member *member = &team->members[i];
        member->device = devices[g_array_index(chosen, int, i)];
        team->hands[i].is_peer = g_str_equal(member->device.name, team->members[0].device.name);
        member->trials_left = team->hands[i].is_peer ? 0 : TRIALS;
    }
    return true;
}

// The worker that listed the devices has its drivers started, so it gets the best one.
static bool gather(Team *team) {
    const Job *flags = team->command->flags;
    Error *error = &team->report->error;
    g_auto(Worker) scout = {0};
    if (!worker_start(&scout, flags, WORKER_FORKED, error) ||
        !command_follow(team->command, &scout, (Request){.list_devices = true}, team->command->words,
                        take_devices, team, team->report))
        return false;
    team->members[0].worker = scout;
    scout = (Worker){0};
    for (int i = 1; i < team->count; i++)
        if (team->hands[i].is_peer && !worker_start(&team->members[i].worker, flags, WORKER_FORKED, error))
            return false;
    return true;
}

// A device unlike the best joins only once that promises a gain, since starting it slows the others.
static bool call_in(Team *team, int index) {
    Member *member = &team->members[index];
    if (member->worker.flags) return true;
    if (!schedule_needs_help(&team->harvest.schedule, clock_seconds())) return false;
    team->hands[index].is_out =
        !worker_start(&member->worker, team->command->flags, WORKER_SPAWNED, &member->failure);
    if (team->hands[index].is_out) return false;
    // A CPU device gets only the time that the GPU's encoders leave.
    if (member->device.kind == DEVICE_CPU && team->members[0].device.kind != DEVICE_CPU)
        sched_setscheduler(member->worker.pid, SCHED_IDLE, &(struct sched_param){0});
    return true;
}

static void hand_out(Team *team, int index) {
    Member *member = &team->members[index];
    Hand *hand = &team->hands[index];
    Schedule *schedule = &team->harvest.schedule;
    Hand *robbed = NULL;
    if (hand->is_out || member->worker.is_busy || team->is_stopping || !call_in(team, index)) return;
    if (!member->trials_left && !schedule_assign(schedule, hand, clock_seconds(), &robbed)) return;
    if (robbed)
        channel_send(team->members[robbed - team->hands].worker.channel, MESSAGE_LIMIT,
                     (Span){&robbed->task.end, sizeof(int)}, NULL, 0);
    Request request = harvest_request(
        &team->harvest,
        member->trials_left ? (Interval){schedule->job.first, schedule->job.first + 1} : hand->task);
    if (member->trials_left) {
        request.write_nothing = request.describe = true;
        request.deliver_moments = false;
        request.delivery = DELIVER_NOTHING;
    }
    request.device_number = member->device.index + 1;
    member->asked_units = interval_length(hand->task);
    worker_request(&member->worker, request, team->command->words, team->command->streams);
}

static bool end_task(Team *team, int index, const Report *report) {
    Member *member = &team->members[index];
    Hand *hand = &team->hands[index];
    Schedule *schedule = &team->harvest.schedule;
    Interval task = hand->task;
    Status status = report->error.status;
    if (status == STATUS_OK) schedule_note_progress(hand, interval_length(task), clock_seconds());
    hand->task = (Interval){0};
    if (status == STATUS_OUTPUT) return fail(&team->report->error, status, "%s", report->error.message);
    if (status != STATUS_OK && status != STATUS_INTERRUPTED) member->failure = report->error;
    hand->is_out |= report->is_spent || member->failure.status != STATUS_OK;
    if (hand->is_out) return true;
    if (member->trials_left) {
        member->trials_left--;
        hand->rate = 1 / (report->render_seconds + 1e-6);
        return true;
    }
    if (report->frames + report->frames_skipped > 0) team_add_report(team, report);
    if (status != STATUS_OK || team->harvest.sharing != SHARE_FILES) return true;
    member->units += MIN(report->frames, interval_length(task) - schedule_done_within(schedule, task));
    schedule_mark_done(schedule, task);
    return true;
}

// Two kinds of device round differently, and a simulation would drift apart between their frames.
static bool is_unfit(const Team *team, const char *description) {
    g_autoptr(json_t) json = json_loads(description, 0, NULL);
    return team->harvest.sharing != SHARE_SAMPLES && json_is_true(json_object_get(json, "stateful")) &&
           !team->hands[0].is_out;
}

static bool on_message(Team *team, int index, const Message *message) {
    Member *member = &team->members[index];
    Hand *hand = &team->hands[index];
    int units = 0;
    switch (message->type) {
    case MESSAGE_DONE: return end_task(team, index, message->data);
    case MESSAGE_DESCRIPTION: hand->is_out = is_unfit(team, message->data); break;
    case MESSAGE_STAGE:
        if (hand->started == 0) hand->started = hand->advanced = clock_seconds();
        if (team->sampling_started == 0) team->sampling_started = clock_seconds();
        break;
    case MESSAGE_PROGRESS:
        schedule_note_progress(hand, ((Progress *)message->data)->fraction * member->asked_units,
                               clock_seconds());
        team_draw_progress(team);
        break;
    case MESSAGE_DIAGNOSTICS:
        progress_erase(&team->bar);
        command_print_diagnostics(team->command, message->data);
        break;
    case MESSAGE_PICTURE:
    case MESSAGE_MOMENTS:
        if (!harvest_take(&team->harvest, message, hand->task.first, &units, &team->report->error))
            return false;
        member->units += units;
        break;
    default: break;
    }
    return true;
}

// Ends the tasks that are of no more use: all if the job is stopping, else those that another device has
// overtaken.
static void call_off(Team *team) {
    const double patience_seconds = team->is_stopping ? 10 : 1;
    for (int i = 0; i < team->count; i++) {
        Interval task = team->hands[i].task;
        int done = schedule_done_within(&team->harvest.schedule, task);
        bool is_overtaken =
            done > 0 && (done == interval_length(task) || team->harvest.sharing == SHARE_SAMPLES);
        Worker *worker = &team->members[i].worker;
        if (team->is_stopping && (interval_length(task) == 0 || team->hands[i].started == 0))
            worker_close(worker);
        if (team->is_stopping || (is_overtaken && worker->stage.stage != STAGE_WRITING))
            worker_stop(worker, patience_seconds);
    }
}

static bool hear_news(Team *team) {
    Command *command = team->command;
    g_autofree struct pollfd *sources = g_new(struct pollfd, team->count + 1);
    for (int i = 0; i < team->count; i++)
        sources[i] =
            (struct pollfd){team->members[i].worker.pid ? team->members[i].worker.channel : -1, POLLIN, 0};
    sources[team->count] = (struct pollfd){command->signals, POLLIN, 0};
    poll(sources, (nfds_t)team->count + 1, RETHINK_MS);
    bool are_samples = team->harvest.sharing == SHARE_SAMPLES;
    if (command_take_signal(command)) {
        if (!are_samples || team->is_stopping)
            return fail(&team->report->error, STATUS_INTERRUPTED, "interrupted");
        team->is_stopping = true;
    }
    bool has_samples = team->harvest.samples > 0;
    for (int i = 0; i < team->count; i++) {
        for (Message message; worker_next(&team->members[i].worker, &message);) {
            bool ok = on_message(team, i, &message);
            message_clear(&message);
            if (!ok) return false;
        }
        has_samples |= team->hands[i].units_done >= 1;
    }
    double budget = team->harvest.job->budget_seconds;
    team->is_stopping |=
        are_samples && has_samples && budget > 0 && clock_seconds() - team->sampling_started >= budget;
    return true;
}

// A task that has delivered all may still have its report on the way.
static bool anyone_works(const Team *team, bool only_finishing) {
    for (int i = 0; i < team->count; i++) {
        const Worker *worker = &team->members[i].worker;
        if (worker->is_busy &&
            (!only_finishing || (worker->stage.stage == STAGE_WRITING && team->members[i].units > 0 &&
                                 team->harvest.sharing != SHARE_FILES)))
            return true;
    }
    return false;
}

static bool work(Team *team) {
    Error *error = &team->report->error;
    for (bool is_complete = false;;) {
        is_complete = is_complete || harvest_is_complete(&team->harvest);
        if (is_complete && !anyone_works(team, true)) return true;
        call_off(team);
        for (int i = 0; i < team->count && !is_complete; i++) hand_out(team, i);
        if (!anyone_works(team, false)) break;
        if (!hear_news(team)) return false;
    }
    if (team->is_stopping && team->harvest.samples > 0) return true;
    error_set(error, STATUS_INTERRUPTED, "interrupted");
    for (int i = team->count; i-- > 0;)
        if (team->members[i].failure.status != STATUS_OK) *error = team->members[i].failure;
    return false;
}

static bool check_no_pipe(const char *path, Error *error) {
    return !file_is_pipe(path) || fail(error, STATUS_USAGE,
                                       "%s: several devices cannot each read a pipe; name a file, or - for "
                                       "standard input on the command line",
                                       path);
}

static bool check_no_pipes(const GPtrArray *paths, Error *error) {
    for (guint i = 0; i < paths->len; i++)
        if (!check_no_pipe(paths->pdata[i], error)) return false;
    return true;
}

static bool check_inputs(const Job *job, Error *error) {
    for (guint i = 0; i < job->settings->len; i++) {
        g_autofree char *path = setting_as_path(job->settings->pdata[i]);
        if (path && !check_no_pipe(path, error)) return false;
    }
    return true;
}

// A worker serves one request of such a program, and a device's share takes several.
static bool has_variables(const Source *source, const Job *job) {
    g_autoptr(Outline) outline = outline_new(source->text->str);
    return variables_exist(variables_of(outline, job));
}

int command_team(Command *command) {
    const Job *flags = command->flags;
    if (flags->describe || flags->probe || flags->check || flags->expect ||
        (!flags->output && flags->profile))
        return command_render(command);
    g_autofree Report *report = g_new0(Report, 1);
    g_autoptr(Job) job = NULL;
    g_autoptr(Source) source = NULL;
    if (!check_no_pipe(flags->source, &report->error) || !check_no_pipes(flags->presets, &report->error) ||
        !session_load_job(flags, command->words, &job, &source, &report->error) ||
        !check_no_pipes(job->presets, &report->error))
        return report_print(command, report, NULL);
    frame_span_fit_output(job);
    if (job_frame_count(job) == 1 && !job_takes_samples(job))
        return command_render(command); // nothing to share
    if (has_variables(source, job)) {
        fprintf(stderr, "runcl: warning: %s has variables of its own, so only the best device runs it\n",
                flags->source);
        return command_render(command);
    }
    if (!check_inputs(job, &report->error)) return report_print(command, report, NULL);

    Team team = {.command = command, .report = report, .bar = progress_bar(flags)};
    bool ok = harvest_new(&team.harvest, job, command->streams.output, &report->error) && gather(&team) &&
              work(&team);
    progress_erase(&team.bar);
    for (int i = 0; i < team.count; i++) worker_dismiss(&team.members[i].worker);
    if (ok && harvest_finish(&team.harvest, report) && command->signal)
        error_set(&report->error, STATUS_INTERRUPTED, "interrupted after %d samples", report->samples);
    g_autoptr(json_t) extra = team_credit(&team);
    int status = report_print(command, report, extra);
    for (int i = 0; i < team.count; i++) worker_close(&team.members[i].worker);
    harvest_clear(&team.harvest);
    g_free(team.members);
    g_free(team.hands);
    return status;
}
