// Makes a renderer: inputs, size, kernels, memory.
#include "engine/renderer.h"

#include "engine/bands.h"
#include "engine/counts.h"
#include "engine/limits.h"
#include "engine/ranges.h"
#include "engine/size.h"

#include <string.h>

static Store *take_store(Remains *remains, const char *key) {
    for (guint i = 0; remains && remains->stores && i < remains->stores->len; i++)
        if (g_strcmp0(((Store *)remains->stores->pdata[i])->key, key) == 0)
            return g_ptr_array_steal_index(remains->stores, i);
    return NULL;
}

static char *key_of(const Resource *resource) {
    const Setting *setting = resource->setting;
    g_autofree char *json = setting && setting->json ? json_dumps(setting->json, JSON_ENCODE_ANY) : NULL;
    const char *value = setting && setting->text ? setting->text : json;
    return g_strdup_printf("%s %s %s %d %d", resource->name, value ? value : "",
                           resource->pointer ? resource->pointer->type_name : "", setting && setting->linear,
                           setting ? setting->layout : 0);
}

static bool load_inputs(Renderer *renderer, Remains *remains, Error *error) {
    for (guint i = 0; i < renderer->plan->resources->len; i++) {
        const Resource *resource = renderer->plan->resources->pdata[i];
        g_autofree char *key = key_of(resource);
        Store *kept = resource->role == ROLE_INPUT && !resource->written ? take_store(remains, key) : NULL;
        Store *store = kept ? kept : g_new0(Store, 1);
        g_ptr_array_add(renderer->stores, store);
        if (!kept) store->key = g_steal_pointer(&key);
        if (!kept && resource->role == ROLE_INPUT &&
            !input_load(renderer->plan, resource, renderer->setup.hashes_inputs, &store->input, error))
            return false;
    }
    return true;
}

// An image of integers holds 0..255, unless the job is about 16 bits: by its inputs or, with none, by
// --depth.
static Scalar output_texel_type(const Renderer *renderer, const Resource *output) {
    if (output->texels != TEXELS_UNSIGNED) return output->texels == TEXELS_SIGNED ? SCALAR_I32 : SCALAR_F32;
    const Input *picture = renderer_first_picture(renderer);
    if (picture && !picture->format.scaled)
        return picture->format.type == SCALAR_U16 ? SCALAR_U16 : SCALAR_U8;
    return renderer->setup.wants_16_bits ? SCALAR_U16 : SCALAR_U8;
}

static bool settle_formats(Renderer *renderer, Error *error) {
    const PictureOptions *options = renderer->plan->options;
    const Scalar wide[] = {
        [TEXELS_FLOAT] = SCALAR_F32, [TEXELS_UNSIGNED] = SCALAR_U32, [TEXELS_SIGNED] = SCALAR_I32};
    for (guint i = 0; i < renderer->plan->resources->len; i++) {
        const Resource *resource = renderer->plan->resources->pdata[i];
        Input *shape = &renderer_store(renderer, resource)->input;
        if (resource->role == ROLE_INPUT) continue;
        shape->format = (TexelFormat){
            resource->buffer ? wide[resource->texels] : output_texel_type(renderer, resource), 4, false};
    }
    const Resource *output = renderer->plan->resources->pdata[0];
    Type texel = type_number(renderer_store(renderer, output)->input.format.type, 4);
    return pixel_layout_of(output->pointer ? output->element : &texel, options->layout, options->alpha,
                           &renderer->pixels, error) ||
           fail_in(error, "%s: output '%s'", options->source, output->name);
}

Renderer *renderer_new(const Plan *plan, Pacer pacer, const EngineSetup *setup, Remains *remains,
                       Error *error) {
    const PictureOptions *options = plan->options;
    Renderer *renderer = g_new(Renderer, 1);
    *renderer =
        (Renderer){.plan = plan,
                   .setup = *setup,
                   .device = pacer.device,
                   .pacer = pacer,
                   .stores = g_ptr_array_new_with_free_func((GDestroyNotify)store_free),
                   .launches = g_new0(Launch, plan->step_count),
                   .samples_a_frame = picture_samples_are_open_ended(options) ? 0 : MAX(options->samples, 1),
                   .output_is_clean = true};
    if (setup->max_samples) renderer->samples_a_frame = CLAMP(options->samples, 1, setup->max_samples);
    if (load_inputs(renderer, remains, error) && renderer_settle_size(renderer, setup, error) &&
        renderer_settle_counts(renderer, error) && settle_formats(renderer, error) &&
        renderer_check_shown(renderer, error))
        return renderer;
    renderer_free(renderer, NULL);
    return NULL;
}

static bool allocate(Renderer *renderer, const Resource *resource, Error *error) {
    Store *store = renderer_store(renderer, resource);
    if (store->now.buffer || store->now.image) return true;
    size_t bytes = renderer_padded_bytes(renderer, resource);
    const DeviceInfo *device = device_info(renderer->device);
    if (resource->pointer && resource->pointer->kind == ARGUMENT_CONSTANT && bytes > device->constant_bytes)
        return fail(error, STATUS_USAGE,
                    "%s: '%s' has %zu bytes, and constant memory on %s holds %zu; declare it 'global const'",
                    renderer->plan->options->source, resource->name, bytes, device->name,
                    (size_t)device->constant_bytes);
    if (store_allocate(store, renderer->device, resource, bytes, error)) return true;
    if (resource->role != ROLE_OUTPUT)
        return fail_in(error, "%s: '%s'", renderer->plan->options->source, resource->name);
    if (!renderer->plan->options->bands)
        error_append(error, ", or render it a few rows at a time with --bands");
    return fail_in(error, "a picture of %dx%d", renderer->render_width, renderer->render_height);
}

// All that kernels write goes on from where it was, or none of it does.
static void adopt_state(Renderer *renderer, Moment start, Remains *remains) {
    if (!remains || !remains->stores || remains->sample_incomplete) return;
    if (start.frame != remains->next.frame ? start.frame < remains->next.frame
                                           : start.sample < remains->next.sample)
        return;
    g_autoptr(GPtrArray) taken = g_ptr_array_new_with_free_func((GDestroyNotify)store_free);
    g_ptr_array_set_size(taken, (int)renderer->stores->len);
    for (guint i = 1; i < renderer->stores->len; i++) {
        const Store *fresh = renderer->stores->pdata[i];
        if (!((Resource *)renderer->plan->resources->pdata[i])->written) continue;
        const Store *kept = taken->pdata[i] = take_store(remains, fresh->key);
        if (!kept || memcmp(&kept->input.extent, &fresh->input.extent, sizeof(Extent)) != 0) return;
    }
    for (guint i = 1; i < renderer->stores->len; i++) {
        if (!taken->pdata[i]) continue;
        store_free(renderer->stores->pdata[i]);
        renderer->stores->pdata[i] = g_steal_pointer(&taken->pdata[i]);
    }
    renderer->next = remains->next;
}

bool renderer_prepare(Renderer *renderer, const Program *program, Build *build, Moment start,
                      Remains *remains, Error *error) {
    FOR_EACH_STEP (step, renderer->plan) {
        Launch *launch = &renderer->launches[step - renderer->plan->steps];
        launch->bound = g_new0(const Memory *, step->kernel->argument_count + 1);
        launch->kernel = kernel_new(renderer->device, program, step->kernel->symbol, error);
        if (!launch->kernel || !limits_check_local_memory(renderer, step, error) ||
            !renderer_choose_range(renderer, step, launch, error))
            return false;
    }
    if (!limits_check_variables(renderer, error)) return false;
    if (renderer->plan->options->bands && !bands_prepare(renderer, build, error)) return false;
    adopt_state(renderer, start, remains);
    if (remains) remains_clear(remains);
    for (guint i = 0; i < renderer->plan->resources->len; i++)
        if (!allocate(renderer, renderer->plan->resources->pdata[i], error)) return false;
    return true;
}

void renderer_free(Renderer *renderer, Remains *remains) {
    if (!renderer) return;
    for (int i = 0; i < renderer->plan->step_count; i++) {
        kernel_free(renderer->launches[i].kernel);
        g_free(renderer->launches[i].bound);
    }
    if (remains) {
        remains_clear(remains);
        *remains = (Remains){g_ptr_array_ref(renderer->stores), renderer->next, renderer->sample_incomplete};
    }
    g_ptr_array_unref(renderer->stores);
    g_free(renderer->launches);
    g_free(renderer);
}

void remains_clear(Remains *remains) {
    g_clear_pointer(&remains->stores, g_ptr_array_unref);
}

InputOrigin *renderer_input_origins(const Renderer *renderer) {
    InputOrigin *origins = g_new(InputOrigin, renderer->stores->len);
    for (guint i = 0; i < renderer->stores->len; i++) {
        const Input *input = &((Store *)renderer->stores->pdata[i])->input;
        origins[i] = (InputOrigin){input->hash, input->json};
    }
    return origins;
}
