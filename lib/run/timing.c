#include "run/timing.h"

#include "base/clock.h"
#include "engine/measure.h"
#include "protocol/packing.h"
#include "protocol/times.h"
#include "run/remarks.h"

typedef struct {
    Run *run;
    const Trial *trial;
    EngineSetup setup;
    Times *times;
    Hash *hashes; // for each resource, of all frames so far
} Timing;

static StepTrial trial_of(const Timing *timing, const Step *step) {
    const GArray *steps = timing->trial->steps;
    guint index = (guint)(step - timing->run->plan->steps);
    return index < steps->len ? g_array_index(steps, StepTrial, index) : (StepTrial){0};
}

// Unlike run_announce(), these never offer the samples so far: a signal ends the timing at once.
static void announce_frame_end(Run *run) {
    StageInfo info = {.stage = STAGE_WRITING};
    run_send(run, MESSAGE_STAGE, (Span){&info, sizeof info});
}

static void announce_frame(const Timing *timing) {
    double limit = timing->trial->limit_seconds;
    double timeout = timing->run->job->device.timeout_seconds;
    StageInfo info = {.stage = STAGE_RUNNING,
                      .timeout_seconds =
                          limit > 0 && timeout > 0 ? MIN(limit, timeout) : MAX(limit, timeout)};
    run_send(timing->run, MESSAGE_STAGE, (Span){&info, sizeof info});
}

// Each run starts afresh, so that all do the same work, even in a simulation.
static bool start_afresh(const Timing *timing, Error *error) {
    Run *run = timing->run;
    engine_restart(run->engine);
    if (!engine_load(run->engine, &timing->setup, error) ||
        !engine_prepare(run->engine, (Moment){run_first_frame(run), 0}, error))
        return false;
    FOR_EACH_STEP (step, run->plan) {
        StepTrial trial = trial_of(timing, step);
        if (trial.is_whole) engine_keep_whole(run->engine, step);
        if (trial.group.axes[0] && engine_step_info(run->engine, step).range.padding_may_show)
            return fail(error, STATUS_USAGE, "kernel %s would run past its range in this work-group",
                        step->kernel->name);
    }
    return true;
}

static bool has_fixed_array(const Run *run, const Step *step) {
    FOR_EACH_BINDING (binding, step)
        if (binding->kind == BIND_LOCAL && (binding->local_count > 0 || binding->local_formula)) return true;
    // The step's own traits count a local pointer too.
    return study_traits(engine_program(run->engine)->study, step->kernel->name).has_local_array;
}

static void describe_job(const Timing *timing) {
    const Run *run = timing->run;
    Times *times = timing->times;
    times->width = engine_shape(run->engine).width;
    times->height = engine_shape(run->engine).height;
    times->frames = run_end_frame(run) - run_first_frame(run);
    times->samples = timing->setup.max_samples;
    times->has_picture = run->plan->has_picture;
    times->has_variables = variables_exist(run->plan->variables);
    times->local = run->job->picture.local;
    FOR_EACH_STEP (step, run->plan) {
        TimedStep timed = {.range = engine_step_info(run->engine, step).range,
                           .limits = engine_step_limits(run->engine, step),
                           .traits = step->traits,
                           .has_fixed_array = has_fixed_array(run, step)};
        g_strlcpy(timed.name, step_label(step), sizeof timed.name);
        if (step->pass) {
            timed.pass_text = g_strdup(step->pass->text);
            timed.is_from_flag = !step->pass->from_pragma;
            timed.is_once = step->pass->once;
            timed.has_own_group = step->pass->local.axes[0] > 0;
        }
        g_array_append_val(times->steps, timed);
    }
}

static void hash_add(Hash *hash, Hash more) {
    *hash = hash_spans((Span[]){{hash, sizeof *hash}, {&more, sizeof more}}, 2);
}

static bool is_result(const Timing *timing, const Resource *resource) {
    return resource_is_picture(resource) ? timing->times->has_picture : resource->written;
}

static bool hash_frame(const Timing *timing, Error *error) {
    FOR_EACH_RESOURCE (resource, timing->run->plan) {
        Hash hash;
        if (!is_result(timing, resource)) continue;
        if (!engine_hash_resource(timing->run->engine, resource, &hash, error)) return false;
        hash_add(&timing->hashes[resource->index], hash);
    }
    return true;
}

static void record_hashes(const Timing *timing) {
    const Plan *plan = timing->run->plan;
    FOR_EACH_STEP (step, plan) {
        TimedStep *timed = &g_array_index(timing->times->steps, TimedStep, step - plan->steps);
        FOR_EACH_BINDING (binding, step)
            if (binding->resource && binding->argument->writable)
                hash_add(&timed->result, timing->hashes[binding->resource->index]);
    }
    FOR_EACH_RESOURCE (resource, plan) {
        if (resource_is_picture(resource) || !resource->written) continue;
        HashedBuffer buffer = {.contents = timing->hashes[resource->index]};
        g_strlcpy(buffer.name, resource->name, sizeof buffer.name);
        g_array_append_val(timing->times->buffers, buffer);
    }
}

static bool send_picture(const Run *run, const Band *band, Error *error) {
    SinkContext context = {.engine = run->engine,
                           .device = run->session->device,
                           .picture = &run->job->picture,
                           .outputs = &run->job->outputs};
    Target floats = {.type = SCALAR_F32,
                     .channels = engine_shape(run->engine).channels,
                     .tone = outputs_tone(context.outputs)};
    Sink *sink = shared_picture_sink_new(&context, run->session->channel, floats, (SharedExtras){0});
    bool ok = sink->methods->take(sink, band, error);
    sink_free(sink);
    return ok;
}

static bool render_frame(const Timing *timing, int frame, bool is_first_run, Error *error) {
    Run *run = timing->run;
    Band band = {.frame = frame, .is_first = true, .is_last = true, .state = BAND_FINISHED, .noise = -1};
    announce_frame(timing);
    if (!engine_begin_band(run->engine, 0, &band.rows, error)) return false;
    for (; band.samples < timing->setup.max_samples; band.samples++)
        if (!engine_render(run->engine, (Moment){frame, band.samples}, error)) return false;
    if (!engine_end_band(run->engine, &band.dropped, error)) return false;
    announce_frame_end(run);
    if (!is_first_run) return true;

    bool sends_picture = run->request->delivery == DELIVER_FLOATS && timing->times->has_picture &&
                         frame + 1 == run_end_frame(run);
    return (!timing->trial->hashes || hash_frame(timing, error)) &&
           (!sends_picture || send_picture(run, &band, error));
}

static bool read_counters(const Run *run, StepTime *counters, Error *error) {
    FOR_EACH_STEP (step, run->plan) {
        StepTime *counter = &counters[step - run->plan->steps];
        counter->launches = engine_step_info(run->engine, step).launches;
        if (!engine_step_seconds(run->engine, step, &counter->seconds, error)) return false;
    }
    return true;
}

// The frames before the first are simulated, but not counted.
static bool time_one_run(const Timing *timing, bool is_first_run, Error *error) {
    Run *run = timing->run;
    g_autofree StepTime *before = g_new0(StepTime, run->plan->step_count);
    g_autofree StepTime *after = g_new0(StepTime, run->plan->step_count);
    if (!start_afresh(timing, error)) return false;
    if (is_first_run) describe_job(timing);
    if (is_first_run && timing->trial->is_first) remarks_before_frames(run);

    if (run_first_frame(run) > 0) {
        announce_frame(timing);
        if (!engine_seek(run->engine, (Moment){run_first_frame(run), 0}, error)) return false;
    }
    if (!read_counters(run, before, error)) return false;
    for (int frame = run_first_frame(run); frame < run_end_frame(run); frame++)
        if (!render_frame(timing, frame, is_first_run, error)) return false;
    if (!read_counters(run, after, error)) return false;

    for (int i = 0; i < run->plan->step_count; i++) {
        double seconds = after[i].seconds - before[i].seconds;
        g_array_append_val(timing->times->seconds, seconds);
        g_array_index(timing->times->steps, TimedStep, i).launches = after[i].launches - before[i].launches;
    }
    return true;
}

bool timing_run(Run *run, EngineSetup setup, Error *error) {
    DeviceOptions profiling = run->job->device;
    profiling.profile = true;
    if (!device_configure(run->session->device, &profiling, error)) return false;

    g_autoptr(Times) times = times_new();
    g_autofree Hash *hashes = g_new0(Hash, run->plan->resources->len);
    g_autofree Extent *groups = g_new(Extent, run->plan->step_count);
    Timing timing = {run, &run->request->trial, setup, times, hashes};
    FOR_EACH_STEP (step, run->plan) groups[step - run->plan->steps] = trial_of(&timing, step).group;
    timing.setup.groups = groups;
    timing.setup.observer.on_progress = NULL;
    // A pragma's samples are for a clean picture, and would only repeat the same work.
    timing.setup.max_samples = MAX(run->session->flags->picture.samples, 1);

    double started = clock_seconds();
    for (int i = 0; i < timing.trial->runs; i++)
        if (!time_one_run(&timing, i == 0, error)) return false;
    times->wall_seconds = (clock_seconds() - started) / timing.trial->runs;
    if (timing.trial->hashes) record_hashes(&timing);
    g_autoptr(GByteArray) payload = times_pack(times);
    run_send(run, MESSAGE_TIMES, span_of_payload(payload));
    return true;
}
