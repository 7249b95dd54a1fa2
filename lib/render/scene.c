// Makes a scene: inputs, size, kernels, memory.
#include "render/scene.h"

#include "render/bands.h"
#include "render/counts.h"
#include "render/limits.h"
#include "render/ranges.h"
#include "render/size.h"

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

static bool load_inputs(Scene *scene, Remains *remains, Error *error) {
    for (guint i = 0; i < scene->plan->resources->len; i++) {
        const Resource *resource = scene->plan->resources->pdata[i];
        g_autofree char *key = key_of(resource);
        Store *kept = resource->role == ROLE_INPUT && !resource->written ? take_store(remains, key) : NULL;
        Store *store = kept ? kept : g_new0(Store, 1);
        g_ptr_array_add(scene->stores, store);
        if (!kept) store->key = g_steal_pointer(&key);
        if (!kept && resource->role == ROLE_INPUT && !input_load(scene->plan, resource, &store->input, error))
            return false;
    }
    return true;
}

// An image of integers holds 0..255, unless the job is about 16 bits: by its inputs or, with none, by
// --depth.
static Scalar output_texel_type(const Scene *scene, const Resource *output) {
    if (output->texels != TEXELS_UNSIGNED) return output->texels == TEXELS_SIGNED ? SCALAR_I32 : SCALAR_F32;
    const Input *picture = scene_first_picture(scene);
    if (picture && !picture->format.scaled)
        return picture->format.type == SCALAR_U16 ? SCALAR_U16 : SCALAR_U8;
    return scene->plan->job->depth == DEPTH_16 ? SCALAR_U16 : SCALAR_U8;
}

static bool settle_formats(Scene *scene, Error *error) {
    const Job *job = scene->plan->job;
    const Scalar wide[] = {
        [TEXELS_FLOAT] = SCALAR_F32, [TEXELS_UNSIGNED] = SCALAR_U32, [TEXELS_SIGNED] = SCALAR_I32};
    for (guint i = 0; i < scene->plan->resources->len; i++) {
        const Resource *resource = scene->plan->resources->pdata[i];
        Input *shape = &scene_store(scene, resource)->input;
        if (resource->role == ROLE_INPUT) continue;
        shape->format = (TexelFormat){
            resource->buffer ? wide[resource->texels] : output_texel_type(scene, resource), 4, false};
    }
    const Resource *output = scene->plan->resources->pdata[0];
    Type texel = type_number(scene_store(scene, output)->input.format.type, 4);
    return pixel_layout_of(output->pointer ? output->element : &texel, job->layout, job->alpha,
                           &scene->pixels, error) ||
           fail_in(error, "%s: output '%s'", job->source, output->name);
}

Scene *scene_new(const Plan *plan, Pacer pacer, const Request *request, Remains *remains, Error *error) {
    const Job *job = plan->job;
    Scene *scene = g_new(Scene, 1);
    *scene = (Scene){.plan = plan,
                     .device = pacer.device,
                     .pacer = pacer,
                     .stores = g_ptr_array_new_with_free_func((GDestroyNotify)store_free),
                     .launches = g_new0(Launch, plan->step_count),
                     .samples_a_frame = job_samples_are_open_ended(job) ? 0 : MAX(job->samples, 1),
                     .output_is_clean = true};
    if (request->max_samples) scene->samples_a_frame = CLAMP(job->samples, 1, request->max_samples);
    if (load_inputs(scene, remains, error) && scene_settle_size(scene, request, error) &&
        scene_settle_counts(scene, error) && settle_formats(scene, error) && scene_check_shown(scene, error))
        return scene;
    scene_free(scene, NULL);
    return NULL;
}

static bool allocate(Scene *scene, const Resource *resource, Error *error) {
    Store *store = scene_store(scene, resource);
    if (store->now.buffer || store->now.image) return true;
    size_t bytes = scene_padded_bytes(scene, resource);
    const DeviceInfo *device = device_info(scene->device);
    if (resource->pointer && resource->pointer->kind == ARGUMENT_CONSTANT && bytes > device->constant_bytes)
        return fail(error, STATUS_USAGE,
                    "%s: '%s' has %zu bytes, and constant memory on %s holds %zu; declare it 'global const'",
                    scene->plan->job->source, resource->name, bytes, device->name,
                    (size_t)device->constant_bytes);
    if (store_allocate(store, scene->device, resource, bytes, error)) return true;
    if (resource->role != ROLE_OUTPUT)
        return fail_in(error, "%s: '%s'", scene->plan->job->source, resource->name);
    if (!scene->plan->job->bands) error_append(error, ", or render it a few rows at a time with --bands");
    return fail_in(error, "a picture of %dx%d", scene->render_width, scene->render_height);
}

// All that kernels write goes on from where it was, or none of it does.
static void adopt_state(Scene *scene, Moment start, Remains *remains) {
    if (!remains || !remains->stores || remains->is_torn) return;
    if (start.frame != remains->next.frame ? start.frame < remains->next.frame
                                           : start.sample < remains->next.sample)
        return;
    g_autoptr(GPtrArray) taken = g_ptr_array_new_with_free_func((GDestroyNotify)store_free);
    g_ptr_array_set_size(taken, (int)scene->stores->len);
    for (guint i = 1; i < scene->stores->len; i++) {
        const Store *fresh = scene->stores->pdata[i];
        if (!((Resource *)scene->plan->resources->pdata[i])->written) continue;
        const Store *kept = taken->pdata[i] = take_store(remains, fresh->key);
        if (!kept || memcmp(&kept->input.extent, &fresh->input.extent, sizeof(Extent)) != 0) return;
    }
    for (guint i = 1; i < scene->stores->len; i++) {
        if (!taken->pdata[i]) continue;
        store_free(scene->stores->pdata[i]);
        scene->stores->pdata[i] = g_steal_pointer(&taken->pdata[i]);
    }
    scene->next = remains->next;
}

bool scene_prepare(Scene *scene, const Program *program, const char *source_text, Moment start,
                   Remains *remains, Error *error) {
    FOR_EACH_STEP (step, scene->plan) {
        Launch *launch = &scene->launches[step - scene->plan->steps];
        launch->bound = g_new0(const Memory *, step->kernel->argument_count + 1);
        launch->kernel = kernel_new(scene->device, program, step->kernel->symbol, error);
        if (!launch->kernel || !limits_check_local_memory(scene, step, error) ||
            !scene_choose_range(scene, step, launch, error))
            return false;
    }
    if (!limits_check_variables(scene, error)) return false;
    if (scene->plan->job->bands && !bands_prepare(scene, source_text, error)) return false;
    adopt_state(scene, start, remains);
    if (remains) remains_clear(remains);
    for (guint i = 0; i < scene->plan->resources->len; i++)
        if (!allocate(scene, scene->plan->resources->pdata[i], error)) return false;
    return true;
}

void scene_free(Scene *scene, Remains *remains) {
    if (!scene) return;
    for (int i = 0; i < scene->plan->step_count; i++) {
        kernel_free(scene->launches[i].kernel);
        g_free(scene->launches[i].bound);
    }
    if (remains) {
        remains_clear(remains);
        *remains = (Remains){g_ptr_array_ref(scene->stores), scene->next, scene->is_torn};
    }
    g_ptr_array_unref(scene->stores);
    g_free(scene->launches);
    g_free(scene);
}

void remains_clear(Remains *remains) {
    g_clear_pointer(&remains->stores, g_ptr_array_unref);
}

InputOrigin *scene_input_origins(const Scene *scene) {
    InputOrigin *origins = g_new(InputOrigin, scene->stores->len);
    for (guint i = 0; i < scene->stores->len; i++) {
        const Input *input = &((Store *)scene->stores->pdata[i])->input;
        origins[i] = (InputOrigin){input->hash, input->json};
    }
    return origins;
}
