#include "render/session.h"

#include "base/clock.h"
#include "base/file.h"
#include "job/describe.h"
#include "job/diagnostics.h"
#include "job/load.h"
#include "job/value.h"
#include "render/destinations.h"
#include "render/embed.h"
#include "render/frame_span.h"
#include "render/inspect.h"
#include "render/remarks.h"

#include <string.h>

bool session_load_job(const Job *flags, char *const *words, Job **job, Source **source, Error *error) {
    g_autoptr(GBytes) picture = flags->replay ? file_map(flags->replay, error) : NULL;
    g_autofree char *recipe = picture ? decode_recipe(picture, flags->replay, error) : NULL;
    return (recipe || !flags->replay) && job_load(flags, words, recipe, job, source, error) &&
           frame_span_follow_video(*job, error);
}

// All that the job reads, as far as that is known yet.
static GPtrArray *files_read(const Run *run, const Job *flags) {
    GPtrArray *paths = g_ptr_array_new();
    g_ptr_array_add(paths, flags->source);
    for (guint i = 1; run->source && i < run->source->files->len; i++) {
        SourceFile *file = run->source->files->pdata[i];
        if (file->on_disk) g_ptr_array_add(paths, file->path);
    }
    if (run->job) g_ptr_array_extend(paths, run->job->presets, NULL, NULL);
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
    for (guint i = 0; run->job && !run->plan && i < run->job->settings->len; i++) {
        g_autofree char *path = setting_as_path(run->job->settings->pdata[i]);
        if (path && (g_file_test(path, G_FILE_TEST_IS_REGULAR) || g_str_equal(file_extension(path), "json")))
            g_string_append_c(g_string_append(list, path), 0);
    }
    run_send(run, MESSAGE_FILES, (Span){list->str, list->len});
}

static bool spare_files(const Run *run, const Job *flags, Error *error) {
    g_autoptr(GPtrArray) paths = files_read(run, flags);
    for (guint i = 0; i < paths->len; i++)
        if (!destinations_spare(run->job, paths->pdata[i], error)) return false;
    return true;
}

static bool check_sharing(const Job *job, Error *error) {
    Destination destination = {0};
    if (job->output && !destination_of_output(job, &destination, error)) return false;
    bool is_film = job_frame_count(job) > 1;
    if (is_film && (job->checkpoint || job->shard_count) && !destination.is_numbered)
        return fail(error, STATUS_USAGE,
                    "--shard and --checkpoint need a file for each frame; write f%%04d.png, and join them "
                    "with ffmpeg");
    if (!is_film && job->shard_count && !job->checkpoint)
        return fail(
            error, STATUS_USAGE,
            "a shard of one frame is a share of its samples; add --samples N --checkpoint part{shard}.ckpt, "
            "or share out frames with --frames N");
    if (!is_film && job->checkpoint && job->bands)
        return fail(error, STATUS_USAGE,
                    "--bands cannot be combined with a checkpoint of samples; leave one out");
    return true;
}

// The supervisor has checked the frames that the command line names.
static bool check_later_frames(const Run *run, const Job *flags, Error *error) {
    bool are_the_same =
        run->job->first_frame == flags->first_frame && run->job->end_frame == flags->end_frame;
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
    opening->session->device = device_open(opening->flags, opening->index, &opening->error);
    return NULL;
}

// The driver starts while the source is read.
static bool load_and_open(Run *run, const Job *flags, char *const *words, Error *error) {
    Session *session = run->session;
    double started = clock_seconds();
    Opening *opening = g_new(Opening, 1);
    *opening = (Opening){session, flags, run->request->device_number - 1, {0}};
    // Oclgrind's search for unset values crashes on any thread but the one that made the context.
    if (flags->check && !session->device) open_device(opening);
    GThread *opener = session->device || flags->check ? NULL : g_thread_new("open", open_device, opening);
    run->job = g_steal_pointer(&session->job);
    run->source = g_steal_pointer(&session->source);
    bool ok = run->job || session_load_job(flags, words, &run->job, &run->source, error);
    if (ok) run->outline = outline_new(run->source->text->str);
    send_files(run, flags);
    if (opener) g_thread_join(opener);
    if (ok && !session->device) *error = opening->error;
    g_free(opening);
    run->report->start_seconds = clock_seconds() - started;
    if (!ok || !session->device) return false;
    run->report->device = *device_info(session->device);
    run->report->is_fallback = device_traits(session->device).is_fallback;
    run->report->has_old_gpu = device_traits(session->device).has_old_gpu;
    return device_set_profiling(session->device, run->job->profile, error);
}

// With `definitions` this is a variant of the program, which needs neither signatures nor its warnings told
// again.
static Program *build(Run *run, const char *definitions, Error *error) {
    double started = clock_seconds();
    Device *device = run->session->device;
    g_auto(ProgramText) text = program_text(run->job, run->source->text->str,
                                            device_info(device)->kind == DEVICE_GPU, definitions, NULL);
    g_autofree char *log = NULL;
    Program *program = program_build(
        device, (Build){text.text, text.options, definitions ? NULL : run->outline, run->job->no_cache}, &log,
        error);
    run->prelude_lines = text.prelude_lines;
    if (log ? *log != 0 : program && !definitions) {
        g_autofree char *diagnostics =
            diagnostics_from_log(log ? log : program->log, run->source, text.prelude_lines, !program);
        run_send_text(run, MESSAGE_DIAGNOSTICS, diagnostics);
    }
    if (!program && error->status == STATUS_BUILD && log && *log)
        error_set(error, STATUS_BUILD, "%s does not build", run->job->source);
    // The driver's last compilation must not count as the kernel's time.
    if (program && run->job->timeout_seconds > 0) program_finish(program);
    run->report->compiled |= program && program->is_new;
    run->report->build_seconds += clock_seconds() - started;
    return program;
}

static bool make_plan(Run *run, const Job *flags, Error *error) {
    run->plan = plan_new(run->job, &run->program->signatures, run->outline, error);
    if (run->plan) send_files(run, flags);
    if (run->request->describe) {
        g_autoptr(json_t) description = describe(run->job, &run->program->signatures, run->plan);
        g_autofree char *text = json_dumps(description, JSON_COMPACT);
        run_send_text(run, MESSAGE_DESCRIPTION, text);
    }
    return run->plan != NULL;
}

static bool make_scene(Run *run, Error *error) {
    Session *session = run->session;
    const Request *request = run->request;
    double started = clock_seconds();
    double built_before = run->report->build_seconds;
    Pacer pacer = {
        .device = session->device, .stop = &session->stop, .on_progress = run_show_progress, .context = run};
    run->scene = scene_new(run->plan, pacer, request, &session->remains, error);
    if (!run->scene) return false;
    run->report->width = run->scene->width;
    run->report->height = run->scene->height;
    if (!destinations_check_size(run->job, run->scene->width, run->scene->height, error)) return false;
    const Program *program = run->program;
    if (run->job->probe) {
        g_autofree char *definitions = trace_definitions(run->scene, error);
        if (!definitions) return false;
        if (strstr(run->source->text->str, "RUNCL_PROBE_X")) program = build(run, definitions, error);
    }
    Moment start = {request->end_frame ? request->first_frame : run->job->first_frame, request->first_sample};
    bool ok = program &&
              scene_prepare(run->scene, program, run->source->text->str, start, &session->remains, error) &&
              (!accumulator_is_needed(run->scene) || (run->accumulator = accumulator_new(run->scene, error)));
    run->report->input_seconds = clock_seconds() - started - (run->report->build_seconds - built_before);
    return ok;
}

static bool report_steps(Run *run, Error *error) {
    Report *report = run->report;
    FOR_EACH_STEP (step, run->plan) {
        const Launch *launch = &run->scene->launches[report->step_count];
        StepTime *time = &report->steps[report->step_count++];
        g_strlcpy(time->name, step->kernel->name, sizeof time->name);
        time->launches = launch->count;
        if (!kernel_device_seconds(launch->kernel, &time->seconds, error)) return false;
    }
    return true;
}

static bool carry_out(Run *run, const Job *flags, char *const *words, Error *error) {
    if (!load_and_open(run, flags, words, error) || !spare_files(run, flags, error)) return false;
    run->program = build(run, NULL, error);
    if (!run->program || !make_plan(run, flags, error)) return false;
    if (run->request->describe_only) return true;
    frame_span_fit_output(run->job);
    if (!plan_check_complete(run->plan, error) || !spare_files(run, flags, error) ||
        !check_sharing(run->job, error) || !check_later_frames(run, flags, error) ||
        !embed_check(run, error) || !make_scene(run, error))
        return false;
    run->progress_sent = clock_seconds();
    remarks_before_frames(run);
    if (run->job->check) {
        check_shorten_passes(run);
        check_warn_of_large_memory(run);
    }
    if (!run_frames(run, error)) return false;
    remarks_after_frames(run);
    return !run->job->profile || report_steps(run, error);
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
    report->is_spent = run.scene && variables_exist(run.plan->variables);
    if (report->is_spent) session_tidy(session);
    readback_free(run.scan.readback);
    readback_free(run.delivery);
    accumulator_free(run.accumulator);
    scene_free(run.scene,
               request->keep_for_resume && report->width && (ok || error->status == STATUS_INTERRUPTED)
                   ? &session->remains
                   : NULL);
    plan_free(run.plan);
    outline_free(run.outline);
    // The tasks of one job must not see an edit that is saved between them.
    if (request->device_number && run.program) {
        session->job = g_steal_pointer(&run.job);
        session->source = g_steal_pointer(&run.source);
    }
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
