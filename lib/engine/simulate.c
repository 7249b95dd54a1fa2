// Runs a renderer: its passes, its entry kernel, and the state that they carry along.
#include "engine/renderer.h"

#include "base/pages.h"
#include "engine/arguments.h"

#define FOR_EACH_RESOURCE(resource, index, renderer)                                                         \
    for (guint(index) = 0; (index) < (renderer)->plan->resources->len &&                                     \
                           ((resource) = (renderer)->plan->resources->pdata[index]);                         \
         (index)++)

static bool launch_step(Renderer *renderer, const Step *step, Moment moment, int iteration, Error *error) {
    Launch *launch = &renderer->launches[step - renderer->plan->steps];
    const Range *range = &launch->range;
    size_t first = 0;
    size_t end = range->size[range->dimensions - 1];
    if (!arguments_set(renderer, step, moment, iteration, error)) return false;
    if (!step->pass && renderer->plan->options->bands) {
        size_t row_pixels = (size_t)renderer->render_width * (size_t)renderer->plan->options->aa;
        size_t row_units = range->dimensions == 1 ? row_pixels : (size_t)renderer->plan->options->aa;
        int end_row = renderer->band_first_row + renderer->band_rows;
        first = (size_t)renderer->band_first_row * row_units;
        if (end_row < renderer->height) end = (size_t)end_row * row_units;
        uint64_t shift_bytes = (size_t)renderer->band_first_row * row_pixels * pixel_bytes(renderer->pixels);
        if (!kernel_set_value(launch->kernel, step->kernel->argument_count,
                              (Span){&shift_bytes, sizeof shift_bytes}, error))
            return false;
    }
    launch->count++;
    if (launch->ends_only && end > 3 * launch->ends_only) {
        if (!pacer_launch(&renderer->pacer, &launch->pace, launch->kernel, range, 0, launch->ends_only,
                          error))
            return false;
        first = (end / launch->ends_only - 1) * launch->ends_only;
    }
    return pacer_launch(&renderer->pacer, &launch->pace, launch->kernel, range, first, end, error);
}

bool renderer_clear_output(Renderer *renderer, Error *error) {
    bool was_clean = renderer->output_is_clean;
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

bool renderer_run_entry(Renderer *renderer, Moment moment, Error *error) {
    renderer->output_is_clean = false;
    return launch_step(renderer, plan_entry(renderer->plan), moment, 0, error) && copy_shown(renderer, error);
}

bool renderer_clear_scratch(Renderer *renderer, Error *error) {
    const Resource *resource = NULL;
    FOR_EACH_RESOURCE (resource, i, renderer)
        if (resource_is_scratch(resource) && !contents_zero(&renderer_store(renderer, resource)->now, error))
            return false;
    return true;
}

static bool prepare_memory(Renderer *renderer, int frame, Error *error) {
    const Resource *resource = NULL;
    FOR_EACH_RESOURCE (resource, i, renderer)
        if (!store_show_frame(renderer_store(renderer, resource), renderer->plan, resource, frame, error))
            return false;
    return renderer_clear_scratch(renderer, error) && renderer_clear_output(renderer, error);
}

// A frame's own passes belong to its first sample, so that all passes keep the order in which they were
// declared.
static bool run_sample(Renderer *renderer, Moment moment, bool with_entry, Error *error) {
    renderer->sample_incomplete = true;
    if (!prepare_memory(renderer, moment.frame, error)) return false;
    FOR_EACH_STEP (step, renderer->plan) {
        const PassSpec *pass = step->pass;
        if (!pass || (moment.sample > 0 && !pass->each_sample) || (pass->once && moment.frame > 0)) continue;
        renderer->output_is_clean = false;
        for (int iteration = 0; iteration < (int)renderer->launches[step - renderer->plan->steps].repeat;
             iteration++)
            if (!launch_step(renderer, step, moment, iteration, error)) return false;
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

bool renderer_seek(Renderer *renderer, Moment moment, Error *error) {
    const Plan *plan = renderer->plan;
    if (plan->options->bands && plan->samples_carry_state &&
        renderer->next.frame + (renderer->next.sample > 0) < moment.frame)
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
    }
    return skip_to_sample(renderer, moment.sample, error);
}

bool renderer_render(Renderer *renderer, Moment moment, Error *error) {
    return renderer_seek(renderer, moment, error) && run_sample(renderer, moment, true, error);
}

bool renderer_canvas(Renderer *renderer, Canvas *canvas, Error *error) {
    const PictureOptions *options = renderer->plan->options;
    *canvas = (Canvas){contents_use(renderer_output(renderer), false, false, error), renderer->pixels,
                       renderer->render_width, renderer_band_rows(renderer) * options->aa, options->flip};
    return canvas->buffer != NULL;
}

bool renderer_check_guards(Renderer *renderer, Error *error) {
    if (!pacer_drain(&renderer->pacer, error)) return false;
    const char *source = renderer->plan->options->source;
    const Resource *resource = NULL;
    FOR_EACH_RESOURCE (resource, i, renderer) {
        const Store *store = renderer_store(renderer, resource);
        if (!check_guard(store->now.buffer, source, resource->name, error) ||
            !check_guard(store->before.buffer, source, resource->name, error))
            return false;
    }
    return true;
}

// Without padding, which depends on the device. The program's own variables cannot be read, so with them all
// is simulated again.
static size_t state_bytes(const Renderer *renderer, const Resource *resource) {
    if (variables_exist(renderer->plan->variables)) return 0;
    if (!renderer->plan->samples_carry_state || !resource->written || resource->role == ROLE_OUTPUT) return 0;
    return store_bytes(renderer_store(renderer, resource), resource);
}

static size_t all_state_bytes(const Renderer *renderer) {
    size_t bytes = 0;
    const Resource *resource = NULL;
    FOR_EACH_RESOURCE (resource, i, renderer) bytes += state_bytes(renderer, resource);
    return bytes;
}

static bool transfer_state(Renderer *renderer, uint8_t *block, bool to_device, Error *error) {
    const Resource *resource = NULL;
    FOR_EACH_RESOURCE (resource, i, renderer) {
        size_t bytes = state_bytes(renderer, resource);
        if (bytes == 0) continue;
        Memory *memory =
            contents_use(&renderer_store(renderer, resource)->now, !resource->pointer, to_device, error);
        if (!memory || !(to_device ? memory_write(memory, (Span){block, bytes}, error)
                                   : memory_read(memory, block, bytes, error)))
            return false;
        block += bytes;
    }
    return true;
}

GBytes *renderer_save_state(Renderer *renderer, Error *error) {
    g_autoptr(GBytes) state = pages_new(all_state_bytes(renderer), error);
    return state && transfer_state(renderer, pages_data(state), false, error) ? g_steal_pointer(&state)
                                                                              : NULL;
}

bool renderer_restore_state(Renderer *renderer, Span state, Moment next, Error *error) {
    if (state.bytes == 0 || state.bytes != all_state_bytes(renderer))
        return true; // renderer_seek() can simulate it again
    renderer->next = next;
    const Resource *resource = NULL;
    FOR_EACH_RESOURCE (resource, i, renderer)
        if (!store_show_frame(renderer_store(renderer, resource), renderer->plan, resource, next.frame,
                              error))
            return false;
    return transfer_state(renderer, (uint8_t *)state.data, true, error);
}
