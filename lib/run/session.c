#include "run/session.h"

#include "base/clock.h"
#include "base/file.h"
#include "plan/describe.h"
#include "plan/missing.h"
#include "plan/planner.h"
#include "plan/value.h"
#include "run/embed.h"
#include "run/frame_span.h"
#include "run/inspect.h"
#include "run/load.h"
#include "run/remarks.h"
#include "sink/destinations.h"
#include "source/diagnostics.h"

#include <string.h>

// All that the job reads, as far as that is known yet.
static GPtrArray *files_read(const Run *run, const Job *flags) {
    GPtrArray *paths = g_ptr_array_new();
    g_ptr_array_add(paths, flags->picture.source);
    for (guint i = 1; run->source && i < run->source->files->len; i++) {
        SourceFile *file = run->source->files->pdata[i];
        if (file->on_disk) g_ptr_array_add(paths, file->path);
    }
    if (run->job) g_ptr_array_extend(paths, run->job->picture.presets, NULL, NULL);
    if (!run->plan) return paths;
    FOR_EACH_STEP (step, run->plan) {
        FOR_EACH_BINDING (binding, step) {
            char *path = binding->resource ? binding->resource->path : binding->path;
            if (path) g_ptr_array_add(paths, path);
        }
    }
    g_autoptr(GPtrArray) indirect = plan_indirect_parameters(run->plan);
    for (guint i = 0; i < indirect->len; i++) {
        char *path = ((Binding *)indirect->pdata[i])->path;
        if (path) g_ptr_array_add(paths, path);
    }
    return paths;
}

// Without a plan, any value may be the file whose fault that is.
static void send_files(Run *run, const Job *flags) {
    g_autoptr(GPtrArray) paths = files_read(run, flags);
    if (run->source) g_ptr_array_extend(paths, run->source->missing, NULL, NULL);
    g_autoptr(GString) list = g_string_new(NULL);
    for (guint i = 0; i < paths->len; i++) g_string_append_c(g_string_append(list, paths->pdata[i]), 0);
    for (guint i = 0; run->job && !run->plan && i < run->job->picture.settings->len; i++) {
        g_autofree char *path = setting_as_path(run->job->picture.settings->pdata[i]);
        if (path && (g_file_test(path, G_FILE_TEST_IS_REGULAR) || g_str_equal(file_extension(path), "json")))
            g_string_append_c(g_string_append(list, path), 0);
    }
    run_send(run, MESSAGE_FILES, (Span){list->str, list->len});
}

static bool spare_files(const Run *run, const Job *flags, Error *error) {
    g_autoptr(GPtrArray) paths = files_read(run, flags);
    for (guint i = 0; i < paths->len; i++)
        if (!refuse_overwriting_input(run->job, paths->pdata[i], error)) return false;
    return true;
}

static bool check_sharing(const Job *job, Error *error) {
    Destination destination = {0};
    if (job->outputs.path && !destination_of_output(job, &destination, error)) return false;
    bool is_film = picture_frame_count(&job->picture) > 1;
    if (is_film && (job->outputs.checkpoint || job->outputs.shard_count) && !destination.is_numbered)
        return fail(error, STATUS_USAGE,
                    "--shard and --checkpoint need a file for each frame; write f%%04d.png, and join them "
                    "with ffmpeg");
    if (!is_film && job->outputs.shard_count && !job->outputs.checkpoint)
        return fail(
            error, STATUS_USAGE,
            "a shard of one frame is a share of its samples; add --samples N --checkpoint part{shard}.ckpt, "
            "or share out frames with --frames N");
    return true;
}

// The supervisor has checked the frames that the command line names.
static bool check_later_frames(const Run *run, const Job *flags, Error *error) {
    bool are_the_same = run->job->picture.first_frame == flags->picture.first_frame &&
                        run->job->picture.end_frame == flags->picture.end_frame;
    return are_the_same || destinations_check_frames(run->job, error);
}

typedef struct {
    Session *session;
    const Job *flags;
    int index;
    Error error;
} Opening;

static void *open_device(void *data) {
    Opening *opening = data;
    opening->session->device = device_open(&opening->flags->device, opening->index, &opening->error);
    return NULL;
}

// The driver starts while the source is read.
static bool load_and_open(Run *run, const Job *flags, char *const *words, Error *error) {
    Session *session = run->session;
    double started = clock_seconds();
    Opening *opening = g_new(Opening, 1);
    *opening = (Opening){session, flags, run->request->device_number - 1, {0}};
    // Oclgrind's search for unset values crashes on any thread but the one that made the context.
    if (flags->command.check && !session->device) open_device(opening);
    GThread *opener =
        session->device || flags->command.check ? NULL : g_thread_new("open", open_device, opening);
    run->job = g_steal_pointer(&session->job);
    run->source = g_steal_pointer(&session->source);
    bool ok = run->job || job_load(flags, words, &run->job, &run->source, error);
    send_files(run, flags);
    if (opener) g_thread_join(opener);
    if (ok && !session->device) *error = opening->error;
    g_free(opening);
    run->report->start_seconds = clock_seconds() - started;
    if (!ok || !session->device) return false;
    run->report->device = *device_info(session->device);
    run->report->is_fallback = device_traits(session->device).is_fallback;
    run->report->has_old_gpu = device_traits(session->device).has_old_gpu;
    return device_configure(session->device, &run->job->device, error);
}

static void send_build(Run *run) {
    run_send_text(run, MESSAGE_DIAGNOSTICS, run->build.diagnostics->str);
    g_string_truncate(run->build.diagnostics, 0);
    run->report->compiled = run->build.has_compiled;
    run->report->build_seconds = run->build.seconds;
}

static bool make_plan(Run *run, const Job *flags, Error *error) {
    run->plan = plan_new(&run->job->picture, &run->build.program->signatures, run->build.study, error);
    if (run->plan) send_files(run, flags);
    if (run->request->describe) {
        g_autoptr(json_t) description =
            describe(&run->job->picture, &run->build.program->signatures, run->plan);
        g_autofree char *text = json_dumps(description, JSON_COMPACT);
        run_send_text(run, MESSAGE_DESCRIPTION, text);
    }
    return run->plan != NULL;
}

static bool make_renderer(Run *run, Error *error) {
    Session *session = run->session;
    const Request *request = run->request;
    double started = clock_seconds();
    double built_before = run->report->build_seconds;
    Pacer pacer = {
        .device = session->device, .stop = &session->stop, .on_progress = run_show_progress, .context = run};
    const OutputOptions *outputs = &run->job->outputs;
    EngineSetup setup = {
        run->job->command.check,    outputs->embed || outputs->checkpoint || outputs->shard_count,
        outputs->depth == DEPTH_16, request->max_width,
        request->max_height,        request->max_samples};
    run->renderer = renderer_new(run->plan, pacer, &setup, &session->remains, error);
    if (!run->renderer) return false;
    run->report->width = run->renderer->width;
    run->report->height = run->renderer->height;
    if (!destinations_check_size(run->job, run->renderer->width, run->renderer->height, error)) return false;
    const Program *program = run->build.program;
    if (run->job->command.probe) {
        g_autofree char *definitions = trace_definitions(run->renderer, &run->job->command, error);
        if (!definitions) return false;
        if (study_can_trace(run->build.study)) program = build_variant(&run->build, definitions, NULL, error);
    }
    Moment start = {request->end_frame ? request->first_frame : run->job->picture.first_frame,
                    request->first_sample};
    bool ok =
        program && renderer_prepare(run->renderer, program, &run->build, start, &session->remains, error) &&
        (!accumulator_is_needed(run->renderer) || (run->accumulator = accumulator_new(run->renderer, error)));
    send_build(run);
    run->report->input_seconds = clock_seconds() - started - (run->report->build_seconds - built_before);
    return ok;
}

static bool report_steps(Run *run, Error *error) {
    Report *report = run->report;
    FOR_EACH_STEP (step, run->plan) {
        const Launch *launch = &run->renderer->launches[report->step_count];
        StepTime *time = &report->steps[report->step_count++];
        g_strlcpy(time->name, step->kernel->name, sizeof time->name);
        time->launches = launch->count;
        if (!kernel_device_seconds(launch->kernel, &time->seconds, error)) return false;
    }
    return true;
}

static bool carry_out(Run *run, const Job *flags, char *const *words, Error *error) {
    if (!load_and_open(run, flags, words, error) || !spare_files(run, flags, error)) return false;
    run->build =
        (Build){.device = run->session->device, .source = run->source, .options = &run->job->picture};
    bool is_built = build_program(&run->build, error);
    send_build(run);
    if (!is_built || !make_plan(run, flags, error)) return false;
    if (run->request->describe_only) return true;
    if (!plan_check_complete(run->plan, error) || !spare_files(run, flags, error) ||
        !check_sharing(run->job, error) || !check_later_frames(run, flags, error) ||
        !embed_check(run, error) || !make_renderer(run, error))
        return false;
    run->progress_sent = clock_seconds();
    remarks_before_frames(run);
    if (run->job->command.check) {
        check_shorten_passes(run);
        check_warn_of_large_memory(run);
    }
    if (!run_frames(run, error)) return false;
    remarks_after_frames(run);
    return !run->job->device.profile || report_steps(run, error);
}

static bool list_devices(Run *run, Error *error) {
    g_autoptr(GArray) devices = devices_list(error);
    if (devices) run_send(run, MESSAGE_DEVICES, (Span){devices->data, devices->len * sizeof(DeviceInfo)});
    return devices != NULL;
}

void session_serve(Session *session, const Request *request, const Job *flags, char *const *words,
                   int stdout_fd, Report *report) {
    Run run = {.session = session, .request = request, .stdout_fd = stdout_fd, .report = report};
    *report = (Report){.noise = -1};
    if (!request->resume) remains_clear(&session->remains);
    Error *error = &report->error;
    bool ok = request->list_devices ? list_devices(&run, error) : carry_out(&run, flags, words, error);
    if (ok) *error = (Error){0};
    // After a fault the device's memory, or the driver's, is not to be trusted, or even freed.
    report->is_spent = error->status == STATUS_DEVICE;
    if (report->is_spent) return;
    // Only a new process gives the program's variables their first values again: PoCL keeps its code loaded.
    report->is_spent = run.renderer && variables_exist(run.plan->variables);
    if (report->is_spent) session_tidy(session);
    readback_free(run.scan.readback);
    readback_free(run.delivery);
    accumulator_free(run.accumulator);
    renderer_free(run.renderer,
                  request->keep_for_resume && report->width && (ok || error->status == STATUS_INTERRUPTED)
                      ? &session->remains
                      : NULL);
    plan_free(run.plan);
    // The tasks of one job must not see an edit that is saved between them.
    if (request->device_number && run.build.program) {
        session->job = g_steal_pointer(&run.job);
        session->source = g_steal_pointer(&run.source);
    }
    build_clear(&run.build);
    source_free(run.source);
    job_free(run.job);
}

void session_tidy(Session *session) {
    if (session->device) programs_tidy(session->device);
}

void session_close(Session *session) {
    remains_clear(&session->remains);
    g_clear_pointer(&session->source, source_free);
    g_clear_pointer(&session->job, job_free);
    g_clear_pointer(&session->device, device_close);
}
