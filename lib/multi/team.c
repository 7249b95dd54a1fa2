// --device all: a worker for each device, fed by multi/schedule.h, with results gathered by
// multi/collector.h.
#include "multi/team.h"

#include "app/report.h"
#include "base/clock.h"
#include "base/file.h"
#include "plan/study.h"
#include "plan/value.h"
#include "protocol/description.h"
#include "run/load.h"
#include "sink/destinations.h"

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
        devices_choose(&team->command->flags->device, devices, message->bytes / sizeof *devices, error);
    if (!chosen) return false;
    team->count = team->collector.schedule.share_count = (int)chosen->len;
    team->members = g_new0(Member, chosen->len);
    team->shares = team->collector.schedule.shares = g_new0(DeviceShare, chosen->len);
    for (int i = 0; i < team->count; i++) {
        Member *member = &team->members[i];
        member->device = devices[g_array_index(chosen, int, i)];
        team->shares[i].is_peer = g_str_equal(member->device.name, team->members[0].device.name);
        member->trials_left = team->shares[i].is_peer ? 0 : TRIALS;
    }
    return true;
}

// The worker that listed the devices has its drivers started, so it gets the best one.
static bool start_workers(Team *team) {
    const Job *flags = team->command->flags;
    Error *error = &team->report->error;
    g_auto(Worker) first = {0};
    if (!worker_start(&first, flags, team->command->words, WORKER_FORKED, error) ||
        !command_follow(team->command, &first, (Request){.action = ACTION_LIST_DEVICES}, take_devices, team,
                        team->report))
        return false;
    team->members[0].worker = first;
    first = (Worker){0};
    for (int i = 1; i < team->count; i++)
        if (team->shares[i].is_peer &&
            !worker_start(&team->members[i].worker, flags, team->command->words, WORKER_FORKED, error))
            return false;
    return true;
}

// A device unlike the best joins only once that promises a gain, since starting it slows the others.
static bool ensure_started(Team *team, int index) {
    Member *member = &team->members[index];
    if (member->worker.flags) return true;
    if (!schedule_needs_help(&team->collector.schedule, clock_seconds())) return false;
    team->shares[index].is_out = !worker_start(&member->worker, team->command->flags, team->command->words,
                                               WORKER_SPAWNED, &member->failure);
    if (team->shares[index].is_out) return false;
    // A CPU device gets only the time that the GPU's encoders leave.
    if (member->device.kind == DEVICE_CPU && team->members[0].device.kind != DEVICE_CPU)
        sched_setscheduler(member->worker.pid, SCHED_IDLE, &(struct sched_param){0});
    return true;
}

static void assign_task(Team *team, int index) {
    Member *member = &team->members[index];
    DeviceShare *share = &team->shares[index];
    Schedule *schedule = &team->collector.schedule;
    DeviceShare *shortened = NULL;
    if (share->is_out || member->worker.is_busy || team->is_stopping || !ensure_started(team, index)) return;
    if (!member->trials_left && !schedule_assign(schedule, share, clock_seconds(), &shortened)) return;
    if (shortened)
        channel_send(team->members[shortened - team->shares].worker.channel, MESSAGE_LIMIT,
                     (Span){&shortened->task.end, sizeof(int)}, NULL, 0);
    Request request = collector_request(
        &team->collector,
        member->trials_left ? (Interval){schedule->units.first, schedule->units.first + 1} : share->task);
    if (member->trials_left) {
        request.write_nothing = request.describe = true;
        request.deliver_stats = false;
        request.delivery = DELIVER_NOTHING;
    }
    request.device_number = member->device.index + 1;
    member->asked_units = interval_length(share->task);
    worker_request(&member->worker, request, team->command->streams);
}

static bool end_task(Team *team, int index, const Report *report) {
    Member *member = &team->members[index];
    DeviceShare *share = &team->shares[index];
    Schedule *schedule = &team->collector.schedule;
    Interval task = share->task;
    Status status = report->error.status;
    if (status == STATUS_OK) schedule_note_progress(share, interval_length(task), clock_seconds());
    share->task = (Interval){0};
    if (status == STATUS_OUTPUT) return fail(&team->report->error, status, "%s", report->error.message);
    if (status != STATUS_OK && status != STATUS_INTERRUPTED) member->failure = report->error;
    share->is_out |= report->is_spent || member->failure.status != STATUS_OK;
    if (share->is_out) return true;
    if (member->trials_left) {
        member->trials_left--;
        share->rate = 1 / (report->render_seconds + 1e-6);
        return true;
    }
    if (report->frames + report->frames_skipped > 0) team_add_report(team, report);
    if (status != STATUS_OK || team->collector.sharing != SHARE_FILES) return true;
    member->units += MIN(report->frames, interval_length(task) - schedule_done_within(schedule, task));
    schedule_mark_done(schedule, task);
    return true;
}

// Two kinds of device round differently, and a simulation would drift apart between their frames.
static bool is_unfit(const Team *team, const Message *message) {
    g_autoptr(Description) description = description_unpack(message->data);
    return team->collector.sharing != SHARE_SAMPLES && description->is_stateful && !team->shares[0].is_out;
}

static bool on_message(Team *team, int index, const Message *message) {
    Member *member = &team->members[index];
    DeviceShare *share = &team->shares[index];
    int units = 0;
    switch (message->type) {
    case MESSAGE_DONE: return end_task(team, index, message->data);
    case MESSAGE_DESCRIPTION: share->is_out = is_unfit(team, message); break;
    case MESSAGE_STAGE:
        if (share->started == 0) share->started = share->advanced = clock_seconds();
        if (team->sampling_started == 0) team->sampling_started = clock_seconds();
        break;
    case MESSAGE_PROGRESS:
        schedule_note_progress(share, ((Progress *)message->data)->fraction * member->asked_units,
                               clock_seconds());
        team_draw_progress(team);
        break;
    case MESSAGE_DIAGNOSTICS:
        progress_erase(&team->bar);
        command_print_diagnostics(team->command, message->data);
        break;
    case MESSAGE_PICTURE:
    case MESSAGE_STATS:
        if (!collector_take(&team->collector, message, share->task.first, &units, &team->report->error))
            return false;
        member->units += units;
        break;
    default: break;
    }
    return true;
}

// Ends the tasks that are of no more use: all if the job is stopping, else those that another device has
// overtaken.
static void stop_useless_tasks(Team *team) {
    const double patience_seconds = team->is_stopping ? 10 : 1;
    for (int i = 0; i < team->count; i++) {
        Interval task = team->shares[i].task;
        int done = schedule_done_within(&team->collector.schedule, task);
        bool is_overtaken =
            done > 0 && (done == interval_length(task) || team->collector.sharing == SHARE_SAMPLES);
        Worker *worker = &team->members[i].worker;
        if (team->is_stopping && (interval_length(task) == 0 || team->shares[i].started == 0))
            worker_close(worker);
        if (team->is_stopping || (is_overtaken && worker->stage.stage != STAGE_WRITING))
            worker_stop(worker, patience_seconds);
    }
}

static bool take_messages(Team *team) {
    Command *command = team->command;
    g_autofree struct pollfd *sources = g_new(struct pollfd, team->count + 1);
    for (int i = 0; i < team->count; i++)
        sources[i] =
            (struct pollfd){team->members[i].worker.pid ? team->members[i].worker.channel : -1, POLLIN, 0};
    sources[team->count] = (struct pollfd){command->signals, POLLIN, 0};
    poll(sources, (nfds_t)team->count + 1, RETHINK_MS);
    bool are_samples = team->collector.sharing == SHARE_SAMPLES;
    if (command_take_signal(command)) {
        if (!are_samples || team->is_stopping)
            return fail(&team->report->error, STATUS_INTERRUPTED, "interrupted");
        team->is_stopping = true;
    }
    bool has_samples = team->collector.samples > 0;
    for (int i = 0; i < team->count; i++) {
        for (Message message; worker_next(&team->members[i].worker, &message);) {
            bool ok = on_message(team, i, &message);
            message_clear(&message);
            if (!ok) return false;
        }
        has_samples |= team->shares[i].units_done >= 1;
    }
    double budget = team->collector.job->picture.budget_seconds;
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
                                 team->collector.sharing != SHARE_FILES)))
            return true;
    }
    return false;
}

static bool work(Team *team) {
    Error *error = &team->report->error;
    for (bool is_complete = false;;) {
        is_complete = is_complete || collector_is_complete(&team->collector);
        if (is_complete && !anyone_works(team, true)) return true;
        stop_useless_tasks(team);
        for (int i = 0; i < team->count && !is_complete; i++) assign_task(team, i);
        if (!anyone_works(team, false)) break;
        if (!take_messages(team)) return false;
    }
    if (team->is_stopping && team->collector.samples > 0) return true;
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
    for (guint i = 0; i < job->picture.settings->len; i++) {
        g_autofree char *path = setting_as_path(job->picture.settings->pdata[i]);
        if (path && !check_no_pipe(path, error)) return false;
    }
    return true;
}

// Why the work cannot be shared out, or NULL.
static const char *reason_for_one_device(const Job *job, const Source *source) {
    // A worker serves one request of such a program, and a device's share takes several.
    if (!job->picture.is_shader && source_may_have_variables(source, &job->picture))
        return "has variables of its own";
    if (job->picture.sound_samples > 0) return "has a sound tab";
    if (job->command.each) return "is run by --each";

    DestinationSummary outputs = destinations_summarize(job);
    bool is_film = picture_frame_count(&job->picture) > 1;
    if (!is_film && picture_has_pass_after(&job->picture)) return "has a pass after the mean";
    if (!is_film && picture_is_denoised(&job->picture)) return "has --denoise";
    if (!is_film && job->picture.takes_lone_sample) return "has only one --sample";
    bool workers_write_all = is_film && outputs.all_are_numbered && job->outputs.path;
    if (job->outputs.saves->len > 0 && !workers_write_all) return "has buffers to --save";
    return outputs.count > 1 && !workers_write_all ? "has several outputs" : NULL;
}

int command_team(Command *command) {
    const Job *flags = command->flags;
    if (flags->command.describe || flags->command.probe || flags->command.hunt || flags->command.check ||
        flags->command.expect || flags->command.expected_buffers->len > 0 ||
        (!flags->outputs.path && flags->device.profile))
        return command_render(command);
    g_autofree Report *report = g_new0(Report, 1);
    g_autoptr(Job) job = NULL;
    g_autoptr(Source) source = NULL;
    if (!check_no_pipe(flags->picture.source, &report->error) ||
        !check_no_pipes(flags->picture.presets, &report->error) ||
        !job_load(flags, command->words, &job, &source, &report->error) ||
        !check_no_pipes(job->picture.presets, &report->error))
        return report_print(command, report, NULL);
    if (picture_frame_count(&job->picture) == 1 && !picture_takes_samples(&job->picture) &&
        !flags->command.each)
        return command_render(command); // nothing to share
    const char *reason = reason_for_one_device(job, source);
    if (reason) {
        fprintf(stderr, "runcl: warning: %s %s, so only the best device runs it\n", flags->picture.source,
                reason);
        return command_render(command);
    }
    if (!check_inputs(job, &report->error)) return report_print(command, report, NULL);

    Team team = {.command = command, .report = report, .bar = progress_bar(flags)};
    bool ok = collector_new(&team.collector, job, command->streams.output, &report->error) &&
              start_workers(&team) && work(&team);
    progress_erase(&team.bar);
    for (int i = 0; i < team.count; i++) worker_dismiss(&team.members[i].worker);
    if (ok && collector_finish(&team.collector, report) && command->signal)
        error_set(&report->error, STATUS_INTERRUPTED, "interrupted after %d samples", report->samples);
    g_autoptr(json_t) extra = team_report_shares(&team);
    int status = report_print(command, report, extra);
    for (int i = 0; i < team.count; i++) worker_close(&team.members[i].worker);
    collector_clear(&team.collector);
    g_free(team.members);
    g_free(team.shares);
    return status;
}
