#include "run/render.h"

#include "base/clock.h"
#include "plan/scene_input.h"
#include "run/buffers.h"
#include "run/check.h"
#include "run/embed.h"
#include "run/files_read.h"
#include "run/frames.h"
#include "run/hunt.h"
#include "run/merge_options.h"
#include "run/remarks.h"
#include "run/trace.h"
#include "sink/destinations.h"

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
    if (job->picture.is_shader) return COVERAGE_NONE;
    if (job->command.strict && !job->command.check) return COVERAGE_ALL;
    return job->command.check || job->device.profile || run->request->action == ACTION_TIME ? COVERAGE_NONE
                                                                                            : COVERAGE_QUICK;
}

EngineSetup render_setup(Run *run) {
    const Request *request = run->request;
    const OutputOptions *outputs = &run->job->outputs;
    const CommandOptions *command = &run->job->command;
    return (EngineSetup){.observer = {&run->session->stop, run_show_progress, run},
                         .max_width = request->max_width,
                         .max_height = request->max_height,
                         .max_samples = request->max_samples,
                         .given = run->each.picture,
                         .side_files = run->session->side_files,
                         .coverage = coverage_for(run),
                         .views_buffers = job_reads_buffers(run->job),
                         .is_checked = command->check,
                         .hashes_inputs = outputs->embed || outputs->checkpoint || outputs->shard_count,
                         .wants_16_bits = outputs->depth == DEPTH_16,
                         .traces = command->probe,
                         .traced = {.x = command->probe_x, .y = command->probe_y},
                         .hunt = command->hunt};
}

static bool has_mesh(const Plan *plan) {
    FOR_EACH_RESOURCE (resource, plan)
        if (resource_is_scene(resource)) return true;
    return false;
}

// Only now are the files known that a mesh names. They stay listed, since a later request keeps the mesh.
static bool load_engine(Run *run, const EngineSetup *setup, Error *error) {
    if (!has_mesh(run->plan)) return engine_load(run->engine, setup, error);
    if (run->each.path) g_ptr_array_set_size(setup->side_files, 0);
    run_announce(run, STAGE_READING_MESH);
    bool ok = engine_load(run->engine, setup, error);
    run_announce(run, STAGE_PREPARING);
    files_read_send(run);
    return ok && files_read_protect(run, error);
}

static bool prepare_engine(Run *run, Error *error) {
    double started = clock_seconds();
    EngineSetup setup = render_setup(run);
    if (!load_engine(run, &setup, error)) return false;
    PictureShape shape = engine_shape(run->engine);
    run->report->width = shape.width;
    run->report->height = shape.height;
    run->report->has_no_picture = !run->plan->has_picture;
    if (!destinations_check_size(run->job, shape.width, shape.height, error) ||
        !trace_check_pixel(run, error) || !buffers_check_range(run, error))
        return false;
    bool ok =
        engine_prepare(run->engine, (Moment){run_first_frame(run), run->request->first_sample}, error) &&
        buffers_follow(run, error);
    run->report->input_seconds = clock_seconds() - started - engine_program(run->engine)->seconds;
    run_pass_on_build(run);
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

bool render_job(Run *run, Error *error) {
    if (!merge_check_options(run, error) || !buffers_check_names(run, error) || !check_outputs(run, error) ||
        !embed_check(run, error) || !prepare_engine(run, error))
        return false;
    if (run->each.files_done == 0) run->progress_sent = clock_seconds();
    remarks_before_frames(run);
    if (run->job->command.check) check_prepare(run);
    if (!frames_render(run, error)) return false;
    if (run->job->command.check && !check_pixels(run, error)) return false;
    remarks_after_frames(run);
    return (!run->job->device.profile || report_steps(run, error)) &&
           (!run->job->command.hunt || hunt_finish(run, render_setup(run), error));
}
