#include "engine/simulate.h"

#include "engine/arguments.h"
#include "engine/bands.h"

static bool launch_step(Renderer *renderer, const Step *step, Moment moment, int iteration, Error *error) {
    Launch *launch = renderer_launch(renderer, step);
    const Range *range = &launch->range;
    size_t first = 0;
    size_t end = range->size[range->dimensions - 1];
    if (!arguments_set(renderer, step, moment, iteration, error)) return false;
    bool is_banded = !step->pass && renderer->plan->options->bands;
    if (is_banded && !bands_select(renderer, &first, &end, error)) return false;
    launch->count++;
    if (launch->ends_only && end > 3 * launch->ends_only) {
        if (!pacer_launch(&renderer->pacer, &launch->pace, launch->kernel, range, 0, launch->ends_only,
                          error))
            return false;
        first = (end / launch->ends_only - 1) * launch->ends_only;
    }
    return pacer_launch(&renderer->pacer, &launch->pace, launch->kernel, range, first, end, error);
}

static bool clear_output(Renderer *renderer, Error *error) {
    // A shader writes every pixel.
    bool was_clean = renderer->output_is_clean || renderer->plan->options->is_shader;
    renderer->output_is_clean = true;
    return was_clean || contents_zero(renderer_output(renderer), error);
}

static bool copy_shown(Renderer *renderer, Error *error) {
    const Resource *shown = renderer->plan->shown;
    if (!shown) return true;
    Memory *from = contents_use(&renderer_store(renderer, shown)->now, !shown->pointer, false, error);
    Memory *to = from ? contents_use(renderer_output(renderer), false, true, error) : NULL;
    return to && memory_copy(from, to, error);
}

bool renderer_run_step(Renderer *renderer, const Step *step, Moment moment, Error *error) {
    for (int iteration = 0; iteration < (int)renderer_launch(renderer, step)->repeat; iteration++)
        if (!launch_step(renderer, step, moment, iteration, error)) return false;
    return true;
}

bool renderer_run_entry(Renderer *renderer, Moment moment, Error *error) {
    renderer->output_is_clean = false;
    return renderer_run_step(renderer, plan_entry(renderer->plan), moment, error) &&
           copy_shown(renderer, error);
}

static bool clear_scratch(Renderer *renderer, Error *error) {
    FOR_EACH_RESOURCE (resource, renderer->plan)
        if (resource_is_scratch(resource) && !resource->is_only_after &&
            !store_reset(renderer_store(renderer, resource), error))
            return false;
    return true;
}

static bool prepare_memory(Renderer *renderer, int frame, Error *error) {
    FOR_EACH_RESOURCE (resource, renderer->plan)
        if (!store_show_frame(renderer_store(renderer, resource), renderer->plan, resource, frame, error))
            return false;
    return clear_scratch(renderer, error) && clear_output(renderer, error);
}

// A frame's own passes belong to its first sample, so that all passes keep the order in which they were
// declared.
static bool pass_runs_at(const PassSpec *pass, Moment moment) {
    if (pass->after || pass->is_on_demand || (pass->once && moment.frame > 0)) return false;
    return pass->each_sample || moment.sample == 0;
}

static bool run_sample(Renderer *renderer, Moment moment, bool with_entry, Error *error) {
    renderer->sample_incomplete = true;
    if (!prepare_memory(renderer, moment.frame, error)) return false;
    FOR_EACH_STEP (step, renderer->plan) {
        if (!step->pass || !pass_runs_at(step->pass, moment)) continue;
        renderer->output_is_clean = false;
        if (!renderer_run_step(renderer, step, moment, error)) return false;
    }
    if (with_entry && !renderer_run_entry(renderer, moment, error)) return false;
    renderer->next = (Moment){moment.frame, moment.sample + 1};
    renderer->sample_incomplete = false;
    return true;
}

// Within the present frame.
static bool skip_to_sample(Renderer *renderer, int sample, Error *error) {
    bool carries = renderer->plan->samples_carry_state;
    while (renderer->next.sample < sample && (carries || renderer->next.sample == 0))
        if (!run_sample(renderer, renderer->next, carries, error)) return false;
    renderer->next.sample = MAX(renderer->next.sample, sample);
    return true;
}

int renderer_first_unrendered(const Renderer *renderer) {
    return renderer->next.frame + (renderer->next.sample > 0 ? 1 : 0);
}

bool renderer_seek(Renderer *renderer, Moment moment, Error *error) {
    const Plan *plan = renderer->plan;
    if (plan->options->bands && plan->samples_carry_state &&
        renderer_first_unrendered(renderer) < moment.frame)
        return fail(
            error, STATUS_USAGE,
            "%s: with --bands, frames cannot be skipped if the entry kernel writes a buffer; make it const",
            plan->options->source);
    while (renderer->next.frame < moment.frame) {
        bool is_open_ended =
            renderer->samples_a_frame == 0 && plan->samples_carry_state && renderer->next.sample == 0;
        if (is_open_ended)
            return fail(error, STATUS_USAGE,
                        "%s: its samples change its buffers, so earlier frames can be skipped only with "
                        "a fixed count; use --samples in place of --noise and --budget",
                        plan->options->source);
        bool matters = plan->frames_carry_state || renderer->next.frame == 0;
        if (matters && !skip_to_sample(renderer, MAX(renderer->samples_a_frame, 1), error)) return false;
        renderer->next = (Moment){plan->frames_carry_state ? renderer->next.frame + 1 : moment.frame, 0};
        pacer_tell_progress(&renderer->pacer, 0);
    }
    return skip_to_sample(renderer, moment.sample, error);
}

// Under --bands the passes run with a frame's first sample of its first band, and never again.
static bool has_run_passes(const Renderer *renderer, int frame) {
    return renderer->plan->options->bands && renderer->next.frame == frame && renderer->next.sample > 0;
}

bool renderer_render(Renderer *renderer, Moment moment, Error *error) {
    if (!has_run_passes(renderer, moment.frame))
        return renderer_seek(renderer, moment, error) && run_sample(renderer, moment, true, error);
    if (renderer->plan->options->samples > 1 && !clear_scratch(renderer, error)) return false;
    return clear_output(renderer, error) && renderer_run_entry(renderer, moment, error);
}

bool renderer_canvas(Renderer *renderer, Canvas *canvas, Error *error) {
    const PictureOptions *options = renderer->plan->options;
    *canvas = (Canvas){contents_use(renderer_output(renderer), false, false, error), renderer->pixels,
                       renderer->render_width, renderer_band(renderer).count * options->aa, options->flip};
    return canvas->buffer != NULL;
}

bool renderer_check_guards(Renderer *renderer, Error *error) {
    if (!pacer_drain(&renderer->pacer, error)) return false;
    const char *source = renderer->plan->options->source;
    FOR_EACH_RESOURCE (resource, renderer->plan) {
        const Store *store = renderer_store(renderer, resource);
        if (!check_guard(store->now.buffer, source, resource->name, error) ||
            !check_guard(store->before.buffer, source, resource->name, error))
            return false;
    }
    return true;
}
