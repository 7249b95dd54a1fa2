#include "run/answer.h"

#include "base/clock.h"
#include "engine/coder_kernels.h"
#include "plan/missing.h"
#include "protocol/packing.h"
#include "run/describe.h"
#include "run/describe_live.h"
#include "run/each.h"
#include "run/each_files.h"
#include "run/files_read.h"
#include "run/look.h"
#include "run/render.h"
#include "run/timing.h"
#include "sink/destination.h"
#include "source/program_text.h"

static void report_device(const Device *device, Report *report) {
    report->device = *device_info(device);
    report->is_fallback = device_traits(device).is_fallback;
    report->has_old_gpu = device_traits(device).has_old_gpu;
}

static bool send_code(Run *run) {
    bool on_gpu = device_info(run->session->device)->kind == DEVICE_GPU;
    const Build *build = engine_program(run->session->engine);
    g_auto(Widened) lanes = build_wants_lanes(build) ? build_widen(build) : (Widened){0};
    g_auto(ProgramText) program =
        program_text(&run->job->picture, run->session->source, on_gpu, lanes.text, NULL);
    run_send_text(run, MESSAGE_CODE, program.text);
    return true;
}

// A picture that takes its size from an input is not foreseen, and builds the coder when it needs it.
static bool will_likely_code(const Run *run) {
    const Job *job = run->job;
    if (!coder_suits(run->session->device, job->picture.width, job->picture.height)) return false;
    bool is_coded = run->request->deliver_png;
    for (int i = 0;
         job->outputs.path && !run->request->write_nothing && i < outputs_picture_count(&job->outputs); i++) {
        OutputOptions output = outputs_for_picture(&job->outputs, i);
        Destination destination;
        is_coded |= destination_of_output(&output, &destination, &(Error){0}) &&
                    form_is_coded(destination_form(&destination, &output));
    }
    return is_coded;
}

// Only a job's first request loads and builds it.
static bool open_job(Run *run, Error *error) {
    Session *session = run->session;
    double started = clock_seconds();
    bool was_open = session->engine != NULL;
    bool is_loaded = was_open || session_load(session, run->request->device_number - 1, error);
    run->report->start_seconds = clock_seconds() - started;
    run->job = session->job;
    if (was_open) run->engine = session->engine;
    if (is_loaded) report_device(session->device, run->report);
    if (was_open) return true;

    files_read_send(run);
    run_send_text(run, MESSAGE_DIAGNOSTICS, session->source->log->str);
    if (!is_loaded || !files_read_protect(run, error)) return false;
    if (run->request->action == ACTION_EMIT) return send_code(run);
    run->engine = session->engine;
    if (will_likely_code(run)) coder_kernels_build_ahead(session->device);
    bool is_built = engine_build(run->engine, error);
    run_pass_on_build(run);
    if (!is_built) run->engine = NULL;
    return is_built;
}

static void send_description(Run *run) {
    const Signatures *signatures = &engine_program(run->engine)->program->signatures;
    g_autoptr(Description) description = describe(&run->job->picture, signatures, run->plan);
    if (run->plan && run->job->command.watch)
        describe_for_live_view(description, run->job, run->session->source, run->plan);
    g_autoptr(GByteArray) payload = description_pack(description);
    run_send(run, MESSAGE_DESCRIPTION, span_of_payload(payload));
}

static bool make_plan(Run *run, GArray *overrides, Error *error) {
    if (run->request->restart) engine_restart(run->engine);
    engine_set_values(run->engine, overrides);
    run->plan = engine_make_plan(run->engine, error);
    files_read_send(run);
    if (run->request->describe) send_description(run);
    return run->plan != NULL;
}

static bool list_devices(Run *run, Error *error) {
    g_autoptr(GArray) devices = devices_list(error);
    if (devices) run_send(run, MESSAGE_DEVICES, (Span){devices->data, devices->len * sizeof(DeviceInfo)});
    return devices != NULL;
}

static bool carry_out(Run *run, Error *error) {
    if (run->request->action == ACTION_LIST_DEVICES) return list_devices(run, error);
    if (!open_job(run, error)) return false;
    if (run->request->action == ACTION_EMIT) return true;
    if (run->request->action == ACTION_LOOK) return look_again(run, error);
    g_autoptr(GPtrArray) files = run->job->command.each ? each_files_list(run, error) : NULL;
    g_autoptr(GArray) first_file = files ? each_override(run, files->pdata[0]) : NULL;
    if (run->job->command.each && !files) return false;
    if (!make_plan(run, files ? first_file : run->request->overrides, error)) return false;
    if (run->request->action == ACTION_PLAN) return true;
    if (!plan_check_complete(run->plan, error)) return false;
    if (files) return each_render(run, files, error);
    if (run->request->action != ACTION_TIME) return render_job(run, error);

    bool ok = timing_run(run, render_setup(run), error);
    run_pass_on_build(run);
    return ok;
}

// Decides what the next request may use again.
static void clean_up(Run *run) {
    Report *report = run->report;
    Status status = report->error.status;
    // After a fault the device's memory, or the driver's, is not to be trusted, or even freed.
    report->is_spent = status == STATUS_DEVICE;
    if (report->is_spent) return;
    // Only a new process gives the program's variables their first values again: PoCL keeps its code loaded.
    bool was_loaded = run->plan && report->width > 0;
    report->is_spent = was_loaded && variables_exist(run->plan->variables);
    if (report->is_spent) session_tidy(run->session);
    if (report->is_spent || !run->engine)
        session_close_job(run->session);
    else if (status != STATUS_OK && status != STATUS_INTERRUPTED)
        engine_release_memory(run->engine);
}

void answer_request(Session *session, const Request *request, int stdout_fd, Report *report) {
    Run run = {.session = session, .request = request, .stdout_fd = stdout_fd, .report = report};
    *report = (Report){.noise = -1};
    if (carry_out(&run, &report->error)) report->error = (Error){0};
    if (request->action == ACTION_RENDER) session->last_band = run.band;
    clean_up(&run);
}
