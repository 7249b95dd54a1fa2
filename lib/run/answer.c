#include "run/answer.h"

#include "base/clock.h"
#include "plan/missing.h"
#include "protocol/packing.h"
#include "run/buffers.h"
#include "run/check.h"
#include "run/describe.h"
#include "run/embed.h"
#include "run/files_read.h"
#include "run/frames.h"
#include "run/remarks.h"
#include "run/timing.h"
#include "run/trace.h"
#include "sink/destinations.h"

// Sends the compiler's words, and reports its time, since this was last called.
static void pass_on_build(Run *run) {
    Build *build = engine_program(run->engine);
    run_send_text(run, MESSAGE_DIAGNOSTICS, build->diagnostics->str);
    g_string_truncate(build->diagnostics, 0);
    run->report->compiled |= build->has_compiled;
    run->report->build_seconds += build->seconds;
    build->has_compiled = false;
    build->seconds = 0;
}

static void report_device(const Device *device, Report *report) {
    report->device = *device_info(device);
    report->is_fallback = device_traits(device).is_fallback;
    report->has_old_gpu = device_traits(device).has_old_gpu;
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
    if (!is_loaded || !files_read_protect(run, error)) return false;
    run->engine = session->engine;
    bool is_built = engine_build(run->engine, error);
    pass_on_build(run);
    if (!is_built) run->engine = NULL;
    return is_built;
}

static void send_description(Run *run) {
    const Signatures *signatures = &engine_program(run->engine)->program->signatures;
    g_autoptr(Description) description = describe(&run->job->picture, signatures, run->plan);
    g_autoptr(GByteArray) payload = description_pack(description);
    run_send(run, MESSAGE_DESCRIPTION, span_of_payload(payload));
}

static bool make_plan(Run *run, Error *error) {
    if (run->request->restart) engine_restart(run->engine);
    engine_set_values(run->engine, run->request->overrides);
    run->plan = engine_make_plan(run->engine, error);
    files_read_send(run);
    if (run->request->describe) send_description(run);
    return run->plan != NULL;
}

// The supervisor has checked the frames that the command line names, but a pragma or a video may name others.
static bool check_outputs(const Run *run, Error *error) {
    const PictureOptions *named = &run->session->flags->picture;
    const PictureOptions *settled = &run->job->picture;
    bool has_other_frames =
        settled->first_frame != named->first_frame || settled->end_frame != named->end_frame;
    return files_read_protect(run, error) && destinations_check_sharing(run->job, error) &&
           (!has_other_frames || destinations_check_frames(run->job, error));
}

// The search would count in the times of --profile, and --check has its own.
static CoverageSearch coverage_for(const Run *run) {
    const Job *job = run->job;
    if (job->command.strict && !job->command.check) return COVERAGE_ALL;
    return job->command.check || job->device.profile || run->request->action == ACTION_TIME ? COVERAGE_NONE
                                                                                            : COVERAGE_QUICK;
}

static EngineSetup setup_for(Run *run) {
    const Request *request = run->request;
    const OutputOptions *outputs = &run->job->outputs;
    const CommandOptions *command = &run->job->command;
    return (EngineSetup){.observer = {&run->session->stop, run_show_progress, run},
                         .max_width = request->max_width,
                         .max_height = request->max_height,
                         .max_samples = request->max_samples,
                         .coverage = coverage_for(run),
                         .views_buffers = job_reads_buffers(run->job),
                         .is_checked = command->check,
                         .hashes_inputs = outputs->embed || outputs->checkpoint || outputs->shard_count,
                         .wants_16_bits = outputs->depth == DEPTH_16,
                         .traces = command->probe,
                         .traced_x = command->probe_x,
                         .traced_y = command->probe_y};
}

static bool prepare_engine(Run *run, Error *error) {
    double started = clock_seconds();
    EngineSetup setup = setup_for(run);
    if (!engine_load(run->engine, &setup, error)) return false;
    PictureShape shape = engine_shape(run->engine);
    run->report->width = shape.width;
    run->report->height = shape.height;
    run->report->has_no_picture = !run->plan->has_picture;
    if (!destinations_check_size(run->job, shape.width, shape.height, error) ||
        !trace_check_pixel(run, error))
        return false;
    bool ok =
        engine_prepare(run->engine, (Moment){run_first_frame(run), run->request->first_sample}, error) &&
        buffers_follow(run, error);
    run->report->input_seconds = clock_seconds() - started - engine_program(run->engine)->seconds;
    pass_on_build(run);
    return ok;
}

static bool report_steps(Run *run, Error *error) {
    Report *report = run->report;
    FOR_EACH_STEP (step, run->plan) {
        StepTime *time = &report->steps[report->step_count++];
        g_strlcpy(time->name, step_label(step), sizeof time->name);
        time->launches = engine_step_info(run->engine, step).launches;
        if (!engine_step_seconds(run->engine, step, &time->seconds, error)) return false;
    }
    return true;
}

static bool render(Run *run, Error *error) {
    if (!buffers_check_names(run, error) || !check_outputs(run, error) || !embed_check(run, error) ||
        !prepare_engine(run, error))
        return false;
    run->progress_sent = clock_seconds();
    remarks_before_frames(run);
    if (run->job->command.check) check_prepare(run);
    if (!frames_render(run, error)) return false;
    if (run->job->command.check && !check_pixels(run, error)) return false;
    remarks_after_frames(run);
    return !run->job->device.profile || report_steps(run, error);
}

static bool list_devices(Run *run, Error *error) {
    g_autoptr(GArray) devices = devices_list(error);
    if (devices) run_send(run, MESSAGE_DEVICES, (Span){devices->data, devices->len * sizeof(DeviceInfo)});
    return devices != NULL;
}

static bool carry_out(Run *run, Error *error) {
    if (run->request->action == ACTION_LIST_DEVICES) return list_devices(run, error);
    if (!open_job(run, error) || !make_plan(run, error)) return false;
    if (run->request->action == ACTION_PLAN) return true;
    if (!plan_check_complete(run->plan, error)) return false;
    if (run->request->action != ACTION_TIME) return render(run, error);

    bool ok = timing_run(run, setup_for(run), error);
    pass_on_build(run);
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
    clean_up(&run);
}
