// Runs a scene: its passes, its entry kernel, and the state that they carry along.
#include "render/scene.h"

#include "base/pages.h"
#include "render/arguments.h"

#define FOR_EACH_RESOURCE(resource, index, scene)                                                            \
    for (guint(index) = 0;                                                                                   \
         (index) < (scene)->plan->resources->len && ((resource) = (scene)->plan->resources->pdata[index]);   \
         (index)++)

static bool launch_step(Scene *scene, const Step *step, Moment moment, int iteration, Error *error) {
    Launch *launch = &scene->launches[step - scene->plan->steps];
    const Range *range = &launch->range;
    size_t first = 0;
    size_t end = range->size[range->dimensions - 1];
    if (!arguments_set(scene, step, moment, iteration, error)) return false;
    if (!step->pass && scene->plan->job->bands) {
        size_t row_pixels = (size_t)scene->render_width * (size_t)scene->plan->job->aa;
        size_t row_units = range->dimensions == 1 ? row_pixels : (size_t)scene->plan->job->aa;
        int end_row = scene->band_first_row + scene->band_rows;
        first = (size_t)scene->band_first_row * row_units;
        if (end_row < scene->height) end = (size_t)end_row * row_units;
        uint64_t shift_bytes = (size_t)scene->band_first_row * row_pixels * pixel_bytes(scene->pixels);
        if (!kernel_set_value(launch->kernel, step->kernel->argument_count,
                              (Span){&shift_bytes, sizeof shift_bytes}, error))
            return false;
    }
    launch->count++;
    if (launch->ends_only && end > 3 * launch->ends_only) {
        if (!pacer_launch(&scene->pacer, &launch->pace, launch->kernel, range, 0, launch->ends_only, error))
            return false;
        first = (end / launch->ends_only - 1) * launch->ends_only;
    }
    return pacer_launch(&scene->pacer, &launch->pace, launch->kernel, range, first, end, error);
}

bool scene_clear_output(Scene *scene, Error *error) {
    bool was_clean = scene->output_is_clean;
    scene->output_is_clean = true;
    return was_clean || contents_zero(scene_output(scene), error);
}

static bool copy_shown(Scene *scene, Error *error) {
    const Resource *shown = scene->plan->shown;
    if (!shown) return true;
    Memory *from = contents_use(&scene_store(scene, shown)->now, !shown->pointer, false, error);
    Memory *to = from ? contents_use(scene_output(scene), false, true, error) : NULL;
    return to && memory_copy(from, to, error);
}

bool scene_run_entry(Scene *scene, Moment moment, Error *error) {
    scene->output_is_clean = false;
    return launch_step(scene, plan_entry(scene->plan), moment, 0, error) && copy_shown(scene, error);
}

bool scene_clear_scratch(Scene *scene, Error *error) {
    const Resource *resource = NULL;
    FOR_EACH_RESOURCE (resource, i, scene)
        if (resource_is_scratch(resource) && !contents_zero(&scene_store(scene, resource)->now, error))
            return false;
    return true;
}

static bool prepare_memory(Scene *scene, int frame, Error *error) {
    const Resource *resource = NULL;
    FOR_EACH_RESOURCE (resource, i, scene)
        if (!store_show_frame(scene_store(scene, resource), scene->plan, resource, frame, error))
            return false;
    return scene_clear_scratch(scene, error) && scene_clear_output(scene, error);
}

// A frame's own passes belong to its first sample, so that all passes keep the order in which they were
// declared.
static bool run_sample(Scene *scene, Moment moment, bool with_entry, Error *error) {
    scene->is_torn = true;
    if (!prepare_memory(scene, moment.frame, error)) return false;
    FOR_EACH_STEP (step, scene->plan) {
        const PassSpec *pass = step->pass;
        if (!pass || (moment.sample > 0 && !pass->each_sample) || (pass->once && moment.frame > 0)) continue;
        scene->output_is_clean = false;
        for (int iteration = 0; iteration < (int)scene->launches[step - scene->plan->steps].repeat;
             iteration++)
            if (!launch_step(scene, step, moment, iteration, error)) return false;
    }
    if (with_entry && !scene_run_entry(scene, moment, error)) return false;
    scene->next = (Moment){moment.frame, moment.sample + 1};
    scene->is_torn = false;
    return true;
}

// Within the present frame.
static bool skip_to_sample(Scene *scene, int sample, Error *error) {
    bool carries = scene->plan->samples_carry_state;
    while (scene->next.sample < sample && (carries || scene->next.sample == 0))
        if (!run_sample(scene, scene->next, carries, error)) return false;
    scene->next.sample = MAX(scene->next.sample, sample);
    return true;
}

bool scene_seek(Scene *scene, Moment moment, Error *error) {
    const Plan *plan = scene->plan;
    if (plan->job->bands && plan->samples_carry_state &&
        scene->next.frame + (scene->next.sample > 0) < moment.frame)
        return fail(
            error, STATUS_USAGE,
            "%s: with --bands, frames cannot be skipped if the entry kernel writes a buffer; make it const",
            plan->job->source);
    while (scene->next.frame < moment.frame) {
        bool is_open_ended =
            scene->samples_a_frame == 0 && plan->samples_carry_state && scene->next.sample == 0;
        if (is_open_ended)
            return fail(error, STATUS_USAGE,
                        "%s: its samples change its buffers, so earlier frames can be skipped only with "
                        "a fixed count; use --samples in place of --noise and --budget",
                        plan->job->source);
        bool matters = plan->frames_carry_state || scene->next.frame == 0;
        if (matters && !skip_to_sample(scene, MAX(scene->samples_a_frame, 1), error)) return false;
        scene->next = (Moment){plan->frames_carry_state ? scene->next.frame + 1 : moment.frame, 0};
    }
    return skip_to_sample(scene, moment.sample, error);
}

bool scene_render(Scene *scene, Moment moment, Error *error) {
    return scene_seek(scene, moment, error) && run_sample(scene, moment, true, error);
}

bool scene_canvas(Scene *scene, Canvas *canvas, Error *error) {
    const Job *job = scene->plan->job;
    *canvas = (Canvas){contents_use(scene_output(scene), false, false, error), scene->pixels,
                       scene->render_width, scene_band_rows(scene) * job->aa, job->flip};
    return canvas->buffer != NULL;
}

bool scene_check_guards(Scene *scene, Error *error) {
    if (!pacer_drain(&scene->pacer, error)) return false;
    const char *source = scene->plan->job->source;
    const Resource *resource = NULL;
    FOR_EACH_RESOURCE (resource, i, scene) {
        const Store *store = scene_store(scene, resource);
        if (!check_guard(store->now.buffer, source, resource->name, error) ||
            !check_guard(store->before.buffer, source, resource->name, error))
            return false;
    }
    return true;
}

// Without padding, which depends on the device. The program's own variables cannot be read, so with them all
// is simulated again.
static size_t state_bytes(const Scene *scene, const Resource *resource) {
    if (variables_exist(scene->plan->variables)) return 0;
    if (!scene->plan->samples_carry_state || !resource->written || resource->role == ROLE_OUTPUT) return 0;
    return store_bytes(scene_store(scene, resource), resource);
}

static size_t all_state_bytes(const Scene *scene) {
    size_t bytes = 0;
    const Resource *resource = NULL;
    FOR_EACH_RESOURCE (resource, i, scene) bytes += state_bytes(scene, resource);
    return bytes;
}

static bool transfer_state(Scene *scene, uint8_t *block, bool to_device, Error *error) {
    const Resource *resource = NULL;
    FOR_EACH_RESOURCE (resource, i, scene) {
        size_t bytes = state_bytes(scene, resource);
        if (bytes == 0) continue;
        Memory *memory =
            contents_use(&scene_store(scene, resource)->now, !resource->pointer, to_device, error);
        if (!memory || !(to_device ? memory_write(memory, (Span){block, bytes}, error)
                                   : memory_read(memory, block, bytes, error)))
            return false;
        block += bytes;
    }
    return true;
}

GBytes *scene_save_state(Scene *scene, Error *error) {
    g_autoptr(GBytes) state = pages_new(all_state_bytes(scene), error);
    return state && transfer_state(scene, pages_data(state), false, error) ? g_steal_pointer(&state) : NULL;
}

bool scene_restore_state(Scene *scene, Span state, Moment next, Error *error) {
    if (state.bytes == 0 || state.bytes != all_state_bytes(scene))
        return true; // scene_seek() can simulate it again
    scene->next = next;
    const Resource *resource = NULL;
    FOR_EACH_RESOURCE (resource, i, scene)
        if (!store_show_frame(scene_store(scene, resource), scene->plan, resource, next.frame, error))
            return false;
    return transfer_state(scene, (uint8_t *)state.data, true, error);
}
