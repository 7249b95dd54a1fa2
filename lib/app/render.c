// The usual command: one job on one device, with --describe, --show, --probe, --check and --expect.
#include "app/command.h"

#include "app/check.h"
#include "app/describe.h"
#include "app/expect.h"
#include "app/expect_buffers.h"
#include "app/probe.h"
#include "app/report.h"
#include "app/show.h"
#include "base/file.h"

typedef struct {
    const Job *flags;
    json_t *extra; // for --json
    char *trace;   // of the frame that is on its way
    Expectation *expectation;
    BufferVerdicts *verdicts;
    Showing *showing;
} Answers;

static bool on_probed(Answers *answers, const Message *message, Error *error) {
    const Job *flags = answers->flags;
    g_auto(Image) picture = {0};
    if (!message_picture(message, &picture, error)) return false;
    g_autofree char *trace = g_steal_pointer(&answers->trace);
    if (flags->command.json)
        json_object_set_new(answers->extra, "probe", probe_to_json(flags, &picture, trace));
    else
        probe_print(flags, &picture, trace);
    return true;
}

static void on_found(Answers *answers, const FindingInfo *finding) {
    if (answers->flags->command.json)
        json_object_set_new(answers->extra, "probe", finding_to_json(finding, answers->trace));
    else
        finding_print(answers->flags, finding, answers->trace);
}

static void on_described(Answers *answers, const Message *message) {
    g_autoptr(Description) description = description_unpack(message->data);
    g_autoptr(json_t) json = answers->flags->command.json ? description_to_json(description) : NULL;
    if (json)
        json_object_update_missing(answers->extra, json);
    else
        description_print(description);
}

static bool on_message(void *context, const Message *message, Error *error) {
    Answers *answers = context;
    if (answers->flags->command.show && !showing_take(answers->showing, message, error)) return false;
    if (message->type == MESSAGE_PICTURE && answers->flags->command.probe &&
        !on_probed(answers, message, error))
        return false;
    if (message->type == MESSAGE_TRACE) answers->trace = g_strdup(message->data);
    if (message->type == MESSAGE_FINDING) on_found(answers, message->data);
    if (message->type == MESSAGE_CODE) fputs(message->data, stdout);
    if (message->type == MESSAGE_DESCRIPTION) on_described(answers, message);
    if (message->type == MESSAGE_COMPARISON) buffer_verdicts_take(answers->verdicts, message->data);
    return !answers->flags->command.expect || expect_take(answers->expectation, message, error);
}

static Request request_for(const Job *flags) {
    const CommandOptions *command = &flags->command;
    if (command->emit_cl) return (Request){.action = ACTION_EMIT};
    bool needs_pixels = command->probe || command->expect || command->show;
    bool only_describes = command->describe && !flags->outputs.path && !flags->outputs.sound_path &&
                          !job_reads_buffers(flags) && !command->check && !command->hunt && !needs_pixels;
    return (Request){.action = only_describes ? ACTION_PLAN : ACTION_RENDER,
                     .describe = command->describe,
                     .delivery = needs_pixels ? DELIVER_FLOATS : DELIVER_NOTHING,
                     .deliver_stats = command->expect != NULL};
}

// The message names what differs of both the picture and the buffers.
static bool finish_expectations(const Answers *answers, Error *error) {
    bool picture_matches = expect_finish(answers->expectation, error);
    return buffer_verdicts_finish(answers->verdicts, error) && picture_matches;
}

static bool follow(Command *command, Worker *worker, Request request, Answers *answers, Report *report) {
    const Job *flags = command->flags;
    Error *error = &report->error;
    if (flags->command.check) return check_follow(command, request, on_message, answers, report);
    return (!flags->command.expect || expect_open(answers->expectation, error)) &&
           showing_open(answers->showing, error) &&
           worker_start(worker, flags, command->words, command_worker_kind(command), error) &&
           command_follow(command, worker, request, on_message, answers, report) &&
           finish_expectations(answers, error);
}

int command_render(Command *command) {
    const Job *flags = command->flags;
    Request request = request_for(flags);
    g_autoptr(json_t) extra = json_object();
    g_auto(Expectation) expectation = {.command = command};
    g_auto(Showing) showing = {.command = command};
    g_auto(BufferVerdicts) verdicts = buffer_verdicts_new(flags);
    Answers answers = {.flags = flags,
                       .extra = extra,
                       .expectation = &expectation,
                       .verdicts = &verdicts,
                       .showing = &showing};
    g_autofree Report *report = g_new0(Report, 1);
    g_auto(Worker) worker = {0};
    bool ok = follow(command, &worker, request, &answers, report);
    g_free(answers.trace);
    if (flags->command.check) json_object_set_new(extra, "findings", json_integer(report->findings));
    if (expectation.results) json_object_update(extra, expectation.results);
    buffer_verdicts_to_json(&verdicts, extra);
    if (!ok || request.action == ACTION_RENDER) return report_print(command, report, extra);
    if (flags->command.json) print_json(extra);
    return STATUS_OK;
}
