#include "engine/after.h"

#include "engine/own_kernel.h"
#include "engine/simulate.h"

// For a pointer to single floats: as many as the output has, but always with red first.
static int layout_of_floats(const Renderer *renderer) {
    int layout = renderer->plan->options->layout;
    if (renderer->pixels.channels == 1) return LAYOUT_GRAY;
    return layout == LAYOUT_RGBA || layout == LAYOUT_BGRA || renderer->pixels.channels == 4 ? LAYOUT_RGBA : 0;
}

bool after_settle_pixels(Renderer *renderer, Error *error) {
    const PictureOptions *options = renderer->plan->options;
    const Resource *finished = renderer->plan->finished;
    Type number = type_number(SCALAR_F32, 4);
    bool holds_floats = (!finished->pointer || type_as_number(finished->element, &number)) &&
                        number.scalar == SCALAR_F32 && number.lanes != 2;
    bool suits_image =
        !finished->image || (finished->texels == TEXELS_FLOAT && finished->image->kind == ARGUMENT_IMAGE_2D &&
                             number.bytes == 4 * sizeof(float));
    if (!holds_floats || !suits_image)
        return fail(error, STATUS_USAGE,
                    "%s: after the mean, the picture is floats; declare it as 'global float4 *out', or as an "
                    "image2d_t for read_imagef and write_imagef",
                    options->source);
    if (!pixel_layout_of(&number, number.lanes == 1 ? layout_of_floats(renderer) : 0, options->alpha,
                         &renderer->finished_pixels, error))
        return fail_in(error, "%s: '%s'", options->source, finished->name);

    Input *shape = &renderer_store(renderer, finished)->input;
    shape->format = (TexelFormat){SCALAR_F32, 4, false};
    shape->data_bytes = shape->count * pixel_bytes(renderer->finished_pixels);
    return true;
}

static bool copy_mean(Renderer *renderer, const Canvas *mean, Error *error) {
    if (!renderer->begin_after) {
        g_autofree char *definitions =
            g_strdup_printf("#define TO_COMPONENTS %d\n", renderer->finished_pixels.pixel_components);
        renderer->begin_after = own_kernel(renderer->device, "begin_after", mean->pixels, definitions, error);
    }
    Kernel *kernel = renderer->begin_after;
    Contents *picture = &renderer_store(renderer, renderer->plan->finished)->now;
    picture->stale = picture->image;
    // The passes see the rows in the entry kernel's order, like those of its buffers.
    const int numbers[] = {mean->width, mean->height, mean->flipped != renderer->plan->options->flip};
    return kernel && kernel_set_memories(kernel, (Memory *[]){mean->buffer, picture->buffer}, 2, error) &&
           kernel_set_ints(kernel, 2, numbers, G_N_ELEMENTS(numbers), error) &&
           kernel_run(kernel, (size_t)mean->width * (size_t)mean->height, error);
}

static bool run_passes(Renderer *renderer, int frame, Error *error) {
    FOR_EACH_RESOURCE (resource, renderer->plan) {
        Store *store = renderer_store(renderer, resource);
        bool is_own_buffer = resource->role == ROLE_BUFFER && resource->is_only_after;
        if (is_own_buffer && !store_reset(store, error)) return false;
        if (resource->is_only_after && resource->has_previous && !contents_zero(&store->before, error))
            return false;
    }
    FOR_EACH_STEP (step, renderer->plan)
        if (step_runs_after(step) && !renderer_run_step(renderer, step, (Moment){frame, 0}, error))
            return false;
    return true;
}

bool after_run(Renderer *renderer, const Canvas *mean, int frame, Error *error) {
    // A stop keeps the samples so far, and their picture needs these passes too.
    Observer *observer = &renderer->pacer.observer;
    if (picture_takes_samples(renderer->plan->options)) observer->stop = NULL;
    bool ok = copy_mean(renderer, mean, error) && run_passes(renderer, frame, error);
    *observer = renderer->setup.observer;
    return ok;
}

bool after_canvas(Renderer *renderer, Canvas *canvas, Error *error) {
    Memory *buffer =
        contents_use(&renderer_store(renderer, renderer->plan->finished)->now, false, false, error);
    *canvas = (Canvas){buffer, renderer->finished_pixels, renderer->width, renderer->height,
                       renderer->plan->options->flip};
    return buffer != NULL;
}

bool after_needs_sample(const Renderer *renderer) {
    FOR_EACH_STEP (step, renderer->plan) {
        for (guint i = 0; step_runs_after(step) && i < step->elements_of->len; i++)
            if (!((const Resource *)step->elements_of->pdata[i])->is_only_after) return true;
        FOR_EACH_BINDING (binding, step) {
            const Resource *resource = binding->resource;
            if (!resource || !step_runs_after(step)) continue;
            if ((resource->written && !resource->is_only_after) ||
                input_changes(&renderer_store(renderer, resource)->input))
                return true;
        }
    }
    return variables_exist(renderer->plan->variables);
}
