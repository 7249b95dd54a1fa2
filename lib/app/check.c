#include "app/check.h"

#include "app/findings.h"

#include <stdio.h>

// Oclgrind interprets each instruction, thousands of times slower than a device.
#define CHECK_WIDTH 32
#define CHECK_HEIGHT 24
#define CHECK_SAMPLES 2

static bool judge(const Job *flags, Report *report) {
    int faults = report->findings + (report->nans.count > 0) + (report->dropped.count > 0) +
                 (report->unwritten.count > 0);
    return faults == 0 || fail(&report->error, STATUS_FAULT_FOUND, "%s: --check found %d fault%s",
                               flags->picture.source, faults, faults > 1 ? "s" : "");
}

bool check_follow(Command *command, Request request, MessageHandler *handle, void *context, Report *report) {
    const Job *flags = command->flags;
    request.max_width = flags->picture.width || flags->picture.keeps_proportions ? 0 : CHECK_WIDTH;
    request.max_height = flags->picture.height || flags->picture.keeps_proportions ? 0 : CHECK_HEIGHT;
    request.max_samples = flags->picture.samples ? flags->picture.samples : CHECK_SAMPLES;
    request.device_number = 1; // Oclgrind is the only device there, whatever the user's choice
    g_autoptr(Findings) findings = findings_new();
    bool follows_unset = findings_can_follow_unset(findings, command);
    // Its tracking of unset values crashes on some sound code, so a second run does without that.
    for (WorkerKind kind = follows_unset ? WORKER_SIMULATED : WORKER_SIMULATED_LIGHTLY;;
         kind = WORKER_SIMULATED_LIGHTLY) {
        g_auto(Worker) worker = {0};
        if (!worker_start(&worker, flags, command->words, kind, &report->error)) return false;
        command_follow(command, &worker, request, handle, context, report);
        g_autofree char *unsupported = findings_add_log(findings, command, &worker);
        if (unsupported && report->error.status == STATUS_OK)
            error_set(&report->error, STATUS_DEVICE,
                      "%s: Oclgrind cannot run this kernel (%s); look at single pixels with --probe instead",
                      flags->picture.source, unsupported);
        if (report->error.status != STATUS_DEVICE || kind == WORKER_SIMULATED_LIGHTLY) break;
        fprintf(stderr,
                "runcl: warning: Oclgrind cannot follow unset values through %s; checking again with unset "
                "variables as NaN\n",
                flags->picture.source);
    }
    report->findings = findings_print(findings);
    bool is_explained = report->error.status == STATUS_DEVICE && report->findings > 0;
    return (report->error.status == STATUS_OK || is_explained) && judge(flags, report);
}
