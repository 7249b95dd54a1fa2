#include "engine/prepare.h"

#include "engine/after.h"
#include "engine/bands.h"
#include "engine/counts.h"
#include "engine/fill.h"
#include "engine/given.h"
#include "engine/limits.h"
#include "engine/ranges.h"
#include "engine/size.h"

static bool load_inputs(Renderer *renderer, RetainedBuffers *retained, Error *error) {
    g_autoptr(GHashTable) scenes = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)scene_free);
    InputReading reading = {renderer->setup.hashes_inputs, scenes, renderer->setup.side_files};
    FOR_EACH_RESOURCE (resource, renderer->plan) {
        Store *store = is_given(renderer, resource)
                           ? retained_store_for_given(resource, renderer->setup.given)
                           : retained_store_for(retained, resource);
        g_ptr_array_add(renderer->stores, store);
        if (is_given(renderer, resource)) {
            if (!given_load(renderer, resource, &store->input, error)) return false;
            continue;
        }
        if (resource->role != ROLE_INPUT || store_is_allocated(store)) continue;
        if (!input_load(renderer->plan, resource, &reading, &store->input, error)) return false;
    }
    return true;
}

// An image of integers holds 0..255, unless the job is about 16 bits: by its inputs or, with none, by
// --depth.
static Scalar output_texel_type(const Renderer *renderer, const Resource *output) {
    if (output->texels != TEXELS_UNSIGNED) return output->texels == TEXELS_SIGNED ? SCALAR_I32 : SCALAR_F32;
    if (renderer->plan->options->out_white > UINT8_MAX) return SCALAR_U32;
    const Input *picture = renderer_first_picture(renderer);
    if (picture && !picture->format.scaled)
        return picture->format.type == SCALAR_U16 ? SCALAR_U16 : SCALAR_U8;
    return renderer->setup.wants_16_bits ? SCALAR_U16 : SCALAR_U8;
}

static bool settle_formats(Renderer *renderer, Error *error) {
    const PictureOptions *options = renderer->plan->options;
    const Scalar wide[] = {
        [TEXELS_FLOAT] = SCALAR_F32, [TEXELS_UNSIGNED] = SCALAR_U32, [TEXELS_SIGNED] = SCALAR_I32};
    FOR_EACH_RESOURCE (resource, renderer->plan) {
        Input *shape = &renderer_store(renderer, resource)->input;
        if (resource->role == ROLE_INPUT) continue;
        shape->format = (TexelFormat){
            resource->buffer ? wide[resource->texels] : output_texel_type(renderer, resource), 4, false};
    }
    const Resource *output = plan_output(renderer->plan);
    Type texel = type_number(renderer_store(renderer, output)->input.format.type, 4);
    if (!renderer->plan->has_picture) return pixel_layout_of(&texel, 0, false, &renderer->pixels, error);
    if (options->has_out_type && !output->pointer)
        return fail(error, STATUS_USAGE,
                    "%s: output '%s' is an image, whose type is fixed; leave out type=", options->source,
                    output->name);
    if (!pixel_layout_of_output(output->pointer ? output->element : &texel, options, &renderer->pixels,
                                error))
        return fail_in(error, "%s: output '%s'", options->source, output->name);
    return !renderer->plan->finished || after_settle_pixels(renderer, error);
}

static int samples_in_skipped_frames(const PictureOptions *options, const EngineSetup *setup) {
    if (setup->max_samples) return CLAMP(options->samples, 1, setup->max_samples);
    return picture_samples_are_open_ended(options) ? 0 : MAX(options->samples, 1);
}

Renderer *renderer_new(const Plan *plan, Device *device, const EngineSetup *setup, RetainedBuffers *retained,
                       Error *error) {
    Renderer *renderer = g_new(Renderer, 1);
    *renderer = (Renderer){.plan = plan,
                           .setup = *setup,
                           .device = device,
                           .pacer = {.device = device, .observer = setup->observer},
                           .stores = g_ptr_array_new_with_free_func((GDestroyNotify)store_free),
                           .launches = g_new0(Launch, plan->step_count),
                           .samples_a_frame = samples_in_skipped_frames(plan->options, setup),
                           .output_is_clean = true};
    if (load_inputs(renderer, retained, error) && renderer_settle_size(renderer, error) &&
        renderer_settle_counts(renderer, error) && settle_formats(renderer, error) &&
        renderer_check_shown(renderer, error))
        return renderer;
    renderer_free(renderer);
    return NULL;
}

// The range is chosen for the kernel as it was written, so that lanes change nothing that it can see.
static bool take_lanes(Renderer *renderer, const Program *program, const Step *step, Error *error) {
    Launch *launch = renderer_launch(renderer, step);
    range_use_lanes(&launch->range, device_info(renderer->device)->lanes, launch->extent);
    kernel_free(launch->kernel);
    launch->kernel = kernel_new_with_lanes(renderer->device, program, step->kernel, error);
    return launch->kernel != NULL;
}

bool renderer_make_kernels(Renderer *renderer, const Program *program, Build *build, Error *error) {
    FOR_EACH_STEP (step, renderer->plan) {
        Launch *launch = renderer_launch(renderer, step);
        launch->arguments = g_new0(ArgumentState, step->kernel->argument_count + 1);
        launch->kernel = kernel_new(renderer->device, program, step->kernel->symbol, error);
        if (!launch->kernel || !limits_check_local_memory(renderer, step, error) ||
            !renderer_choose_range(renderer, step, launch, error))
            return false;
        // A variant of OpenCL C has none.
        bool has_lanes = step->kernel->has_lanes && (program == build->program || build->options->is_shader);
        if (has_lanes && !take_lanes(renderer, program, step, error)) return false;
    }
    if (!limits_check_variables(renderer, error)) return false;
    return !renderer->plan->options->bands || bands_prepare(renderer, build, error);
}

static bool allocate(Renderer *renderer, const Resource *resource, Error *error) {
    Store *store = renderer_store(renderer, resource);
    if (store_is_allocated(store)) return true;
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

bool renderer_allocate(Renderer *renderer, Error *error) {
    FOR_EACH_RESOURCE (resource, renderer->plan)
        if (!allocate(renderer, resource, error) || !fill_prepare(renderer, resource, error) ||
            (is_given(renderer, resource) && !given_unpack(renderer, resource, error)))
            return false;
    return true;
}

void renderer_free(Renderer *renderer) {
    if (!renderer) return;
    FOR_EACH_STEP (step, renderer->plan) {
        Launch *launch = renderer_launch(renderer, step);
        kernel_free(launch->kernel);
        for (int i = 0; launch->arguments && i < step->kernel->argument_count; i++)
            g_free(launch->arguments[i].value);
        g_free(launch->arguments);
    }
    kernel_free(renderer->begin_after);
    g_ptr_array_unref(renderer->stores);
    g_free(renderer->launches);
    g_free(renderer);
}
