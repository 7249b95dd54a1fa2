#include "engine/engine.h"

#include "base/pages.h"
#include "engine/after.h"
#include "engine/coverage.h"
#include "engine/given.h"
#include "engine/parts.h"
#include "engine/prepare.h"
#include "engine/simulate.h"
#include "engine/state.h"
#include "engine/unwritten.h"
#include "plan/planner.h"

#include <string.h>

// --- Opening ---

Engine *engine_new(Device *device, const Source *source, const PictureOptions *options, Study *study) {
    Engine *engine = g_new(Engine, 1);
    *engine = (Engine){.build = {.device = device, .source = source, .options = options, .study = study},
                       .followed = g_ptr_array_new_with_free_func(followed_buffer_free)};
    return engine;
}

// Keeps its memory for the next renderer.
static void retire_renderer(Engine *engine) {
    g_ptr_array_set_size(engine->followed, 0);
    g_clear_pointer(&engine->accumulator, accumulator_free);
    g_clear_pointer(&engine->denoiser, denoiser_free);
    inspector_clear(&engine->inspector);
    if (engine->is_prepared) retained_keep(&engine->retained, engine->renderer);
    g_clear_pointer(&engine->renderer, renderer_free);
    engine->is_prepared = false;
}

static void drop_plan(Engine *engine) {
    retire_renderer(engine);
    g_clear_pointer(&engine->plan, plan_free);
    g_clear_pointer(&engine->overridden, overridden_options_free);
}

void engine_free(Engine *engine) {
    if (!engine) return;
    drop_plan(engine);
    retained_clear(&engine->retained);
    g_ptr_array_unref(engine->followed);
    program_unref(engine->traced);
    g_free(engine->traced_prelude);
    build_clear(&engine->build);
    g_free(engine);
}

bool engine_build(Engine *engine, Error *error) {
    return build_program(&engine->build, error);
}

Build *engine_program(Engine *engine) {
    return &engine->build;
}

// --- Values and inputs ---

void engine_set_values(Engine *engine, GArray *overrides) {
    if (!engine->overridden && overrides->len == 0) return;
    drop_plan(engine);
    if (overrides->len > 0) engine->overridden = overridden_options_new(engine->build.options, overrides);
}

const Plan *engine_make_plan(Engine *engine, Error *error) {
    const Build *build = &engine->build;
    const PictureOptions *options = engine->overridden ? &engine->overridden->options : build->options;
    if (!engine->plan) engine->plan = plan_new(options, &build->program->signatures, build->study, error);
    return engine->plan;
}

bool engine_takes_bytes(const Engine *engine, const Resource *input) {
    return given_can_be_bytes(engine->plan, input);
}

void engine_restart(Engine *engine) {
    retire_renderer(engine);
    engine->retained.has_state = false;
}

void engine_release_memory(Engine *engine) {
    retire_renderer(engine);
    retained_clear(&engine->retained);
}

// --- Getting ready ---

bool engine_load(Engine *engine, const EngineSetup *setup, Error *error) {
    retire_renderer(engine);
    engine->renderer = renderer_new(engine->plan, engine->build.device, setup, &engine->retained, error);
    return engine->renderer != NULL;
}

// The lines that make TRACE() of <runcl/debug.h> print for one work-item.
static char *trace_prelude(const Renderer *renderer) {
    const PictureOptions *options = renderer->plan->options;
    const TracedPixel *pixel = &renderer->setup.traced;
    int row = options->flip ? renderer->height - 1 - pixel->y : pixel->y;
    int x = pixel->x * options->aa + pixel->right;
    int y = row * options->aa + pixel->down;
    return g_strdup_printf(
        "#define RUNCL_PROBE_X %d\n#define RUNCL_PROBE_Y %d\n#define RUNCL_PROBE_INDEX %d\n"
        "#define RUNCL_PROBE_Y_FROM_BOTTOM %d\n",
        x, y, y * renderer->render_width + x, renderer->render_height - 1 - y);
}

static const Program *program_to_run(Engine *engine, Error *error) {
    if (!engine->renderer->setup.traces || !study_can_trace(engine->build.study))
        return engine->build.program;
    g_autofree char *prelude = trace_prelude(engine->renderer);
    if (g_strcmp0(prelude, engine->traced_prelude) == 0) return engine->traced;
    Program *program = build_variant(&engine->build, prelude, NULL, error);
    if (!program) return NULL;
    program_unref(engine->traced);
    g_free(engine->traced_prelude);
    engine->traced = program_ref(program);
    engine->traced_prelude = g_steal_pointer(&prelude);
    return program;
}

bool engine_prepare(Engine *engine, Moment start, Error *error) {
    Renderer *renderer = engine->renderer;
    const Program *program = program_to_run(engine, error);
    engine->is_prepared = program && renderer_make_kernels(renderer, program, &engine->build, error) &&
                          retained_hand_over(&engine->retained, renderer, start, error) &&
                          renderer_allocate(renderer, error);
    if (!engine->is_prepared) return false;
    if (!accumulator_is_needed(renderer)) return true;
    engine->accumulator = accumulator_new(renderer, error);
    if (!engine->accumulator || !picture_is_denoised(engine->plan->options))
        return engine->accumulator != NULL;
    engine->denoiser = denoiser_new(renderer, error);
    return engine->denoiser != NULL;
}

PictureShape engine_shape(const Engine *engine) {
    const Renderer *renderer = engine->renderer;
    return (PictureShape){.width = renderer->width,
                          .height = renderer->height,
                          .channels = engine->plan->finished ? renderer->finished_pixels.channels
                                                             : renderer->pixels.channels,
                          .sample_channels = renderer->pixels.channels,
                          .whole_size = renderer->whole_size,
                          .band_count = (renderer->height - 1) / renderer->band_rows + 1};
}

const Input *engine_input(const Engine *engine, const Resource *resource) {
    return &renderer_store(engine->renderer, resource)->input;
}

InputOrigin *engine_input_origins(const Engine *engine) {
    InputOrigin *origins = g_new(InputOrigin, engine->plan->resources->len);
    FOR_EACH_RESOURCE (resource, engine->plan) {
        const Input *input = engine_input(engine, resource);
        origins[resource->index] = (InputOrigin){input->hash, input->json};
    }
    return origins;
}

// --- Rendering ---

bool engine_begin_band(Engine *engine, int band, RowSpan *rows, Error *error) {
    Renderer *renderer = engine->renderer;
    int in_kernel_order = engine->plan->options->flip ? engine_shape(engine).band_count - 1 - band : band;
    renderer->band_first_row = in_kernel_order * renderer->band_rows;
    engine->band_samples = engine->guide_samples = 0;
    engine->inspector.has_records = false;
    engine->denoised.buffer = NULL;
    engine->last = (Moment){.sample = -1};
    engine->is_finished = false;
    *rows = renderer_band(renderer);
    return !engine->accumulator || accumulator_reset(engine->accumulator, NULL, error);
}

bool engine_seek(Engine *engine, Moment moment, Error *error) {
    return renderer_seek(engine->renderer, moment, error) && pacer_drain(&engine->renderer->pacer, error);
}

int engine_frames_simulated(const Engine *engine) {
    return renderer_first_unrendered(engine->renderer);
}

static bool check_coverage(Engine *engine, Moment moment, Error *error) {
    if (engine->has_coverage || engine->renderer->setup.coverage == COVERAGE_NONE) return true;
    engine->has_coverage = true;
    return renderer_check_coverage(engine->renderer, moment, &engine->coverage, error);
}

static bool inspect_sample(Engine *engine, Moment moment, Error *error) {
    Renderer *renderer = engine->renderer;
    return (!renderer->setup.traces ||
            inspector_peek(&engine->inspector, renderer, engine->traced_value, error)) &&
           (!renderer->setup.hunt || inspector_add(&engine->inspector, renderer, moment.sample, error));
}

bool engine_render(Engine *engine, Moment moment, Error *error) {
    if (!renderer_render(engine->renderer, moment, error) || !inspect_sample(engine, moment, error) ||
        !engine_add_guides(engine, error) || !check_coverage(engine, moment, error))
        return false;
    engine->denoised.buffer = NULL;
    engine->last = moment;
    engine->is_finished = false;
    engine->band_samples++;
    for (guint i = 0; i < engine->followed->len; i++)
        if (!followed_buffer_add(engine->followed->pdata[i], engine->band_samples, error)) return false;
    if (!engine->accumulator) return true;

    // An overrun should not wait for the last of many samples to be found.
    if (engine->band_samples == 1 && !engine_wait(engine, error)) return false;
    return accumulator_add(engine->accumulator, error);
}

bool engine_run_on_demand(Engine *engine, Error *error) {
    FOR_EACH_STEP (step, engine->plan)
        if (step->pass && step->pass->is_on_demand &&
            !renderer_run_step(engine->renderer, step, (Moment){0}, error))
            return false;
    return engine_wait(engine, error);
}

bool engine_wait(Engine *engine, Error *error) {
    return renderer_check_guards(engine->renderer, error);
}

// After resuming a checkpoint that needs no more samples, the buffers are not yet as the last one left them.
static bool redo_last_sample(Engine *engine, Error *error) {
    Renderer *renderer = engine->renderer;
    bool needs_buffers = renderer->setup.views_buffers || after_needs_sample(renderer);
    if (engine->band_samples > 0 || engine->last.sample < 0 || !needs_buffers ||
        moment_is_before(engine->last, renderer->next))
        return true;
    if (!renderer_render(renderer, engine->last, error)) return false;
    for (guint i = 0; i < engine->followed->len; i++)
        if (!followed_buffer_add(engine->followed->pdata[i], 1, error)) return false;
    return true;
}

static bool mean_canvas(Engine *engine, Canvas *canvas, Error *error) {
    if (!engine->accumulator) return renderer_canvas(engine->renderer, canvas, error);
    if (!accumulator_canvas(engine->accumulator, canvas, error)) return false;
    if (!engine->denoiser) return true;
    if (!engine->denoised.buffer && !denoiser_run(engine->denoiser, canvas, &engine->denoised, error))
        return false;
    *canvas = engine->denoised;
    return true;
}

static bool run_passes_after(Engine *engine, Error *error) {
    if (!engine->plan->finished || engine->is_finished) return true;
    Canvas mean;
    engine->is_finished =
        mean_canvas(engine, &mean, error) && after_run(engine->renderer, &mean, engine->last.frame, error);
    return engine->is_finished;
}

bool engine_end_band(Engine *engine, Faults *dropped, Error *error) {
    *dropped = (Faults){0};
    if (engine->accumulator && !accumulator_finish(engine->accumulator, dropped, error)) return false;
    return redo_last_sample(engine, error) && run_passes_after(engine, error) && engine_wait(engine, error);
}

// --- Results ---

bool engine_canvas(Engine *engine, Canvas *canvas, Error *error) {
    if (!engine->plan->finished) return mean_canvas(engine, canvas, error);
    return run_passes_after(engine, error) && after_canvas(engine->renderer, canvas, error);
}

Coverage engine_coverage(const Engine *engine) {
    return engine->coverage;
}

void engine_traced_value(const Engine *engine, float value[4]) {
    memcpy(value, engine->traced_value, sizeof engine->traced_value);
}

bool engine_find(Engine *engine, Finding *finding, Error *error) {
    return inspector_find(&engine->inspector, engine->renderer, finding, error);
}

bool engine_read_stats(Engine *engine, const SampleStats *into, Error *error) {
    return accumulator_read(engine->accumulator, into, error);
}

bool engine_measure_noise(Engine *engine, double *noise, Error *error) {
    *noise = -1;
    return !engine->accumulator || accumulator_noise(engine->accumulator, noise, error);
}

// --- Checkpoints ---

bool engine_state_is_incomplete(const Engine *engine) {
    return engine->renderer->sample_incomplete && engine->plan->samples_carry_state;
}

GBytes *engine_save_state(Engine *engine, Error *error) {
    return renderer_save_state(engine->renderer, error);
}

// A checkpoint holds only the raw mean.
static bool redo_guides(Engine *engine, int frame, int samples, Error *error) {
    for (int sample = 0; engine_has_guides(engine) && sample < MIN(samples, GUIDE_SAMPLES); sample++) {
        if (!renderer_render(engine->renderer, (Moment){frame, sample}, error) ||
            !engine_add_guides(engine, error))
            return false;
        for (guint i = 0; i < engine->followed->len; i++)
            if (!followed_buffer_add(engine->followed->pdata[i], 1, error)) return false;
    }
    return true;
}

bool engine_resume(Engine *engine, const SampleStats *stats, int samples, Span state, Moment next,
                   Error *error) {
    if (!redo_guides(engine, next.frame, samples, error)) return false;
    engine->last = (Moment){next.frame, next.sample - 1};
    return accumulator_reset(engine->accumulator, stats, error) &&
           renderer_restore_state(engine->renderer, state, next, error);
}

// --- Inspection ---

StepInfo engine_step_info(const Engine *engine, const Step *step) {
    const Launch *launch = renderer_launch(engine->renderer, step);
    double units = (double)launch->range.size[launch->range.dimensions - 1] * (double)launch->count;
    return (StepInfo){launch->range, launch->repeat, launch->count, units * launch->pace.seconds_per_unit};
}

bool engine_step_seconds(Engine *engine, const Step *step, double *seconds, Error *error) {
    return kernel_device_seconds(renderer_launch(engine->renderer, step)->kernel, seconds, error);
}

void engine_shorten_pass(Engine *engine, const Step *step, size_t repeat, size_t end_items) {
    Launch *launch = renderer_launch(engine->renderer, step);
    const Range *range = &launch->range;
    launch->repeat = MIN(launch->repeat, repeat);
    size_t units = MAX(end_items / range_unit_items(range), 1);
    if (range->can_slice) launch->ends_only = round_up(units, range->group[range->dimensions - 1]);
}

bool engine_find_unwritten(Engine *engine, Moment moment, Faults *unwritten, Faults *nans, Error *error) {
    return renderer_find_unwritten(engine->renderer, moment, unwritten, nans, error);
}
