#include "engine/size.h"

#include <math.h>

#define DEFAULT_WIDTH 640
#define DEFAULT_HEIGHT 480

// A side of 0 was not given.
typedef struct {
    double width, height;
} Size;

const Input *renderer_first_picture(const Renderer *renderer) {
    const GPtrArray *settings = renderer->plan->options->settings;
    for (guint i = 0; i < settings->len; i++) {
        const Resource *resource = plan_resource(renderer->plan, ((Setting *)settings->pdata[i])->name);
        if (resource && renderer_store(renderer, resource)->input.is_picture)
            return &renderer_store(renderer, resource)->input;
    }
    return NULL;
}

static Size in_proportion(Size given, Size model) {
    if (given.width == 0 && given.height == 0) return model;
    if (given.width == 0) given.width = fmax(round(given.height * model.width / model.height), 1);
    if (given.height == 0) given.height = fmax(round(given.width * model.height / model.width), 1);
    return given;
}

static Size completed(Size given, const Input *picture) {
    if (!picture)
        return (Size){given.width > 0 ? given.width : DEFAULT_WIDTH,
                      given.height > 0 ? given.height : DEFAULT_HEIGHT};
    return in_proportion(given,
                         (Size){(double)picture->file_extent.axes[0], (double)picture->file_extent.axes[1]});
}

static Size size_of_job(const Renderer *renderer) {
    const PictureOptions *options = renderer->plan->options;
    const Input *picture = renderer_first_picture(renderer);
    Size given = {options->width, options->height};
    if (!options->keeps_proportions) return completed(given, picture);
    return in_proportion(given, completed((Size){options->width_before, options->height_before}, picture));
}

static Size within_limits(Size size, const EngineSetup *setup) {
    if (setup->max_width && setup->max_height) {
        double shrink = fmin(fmin(setup->max_width / size.width, setup->max_height / size.height), 1);
        size = (Size){fmax(round(size.width * shrink), 1), fmax(round(size.height * shrink), 1)};
    }
    if (setup->max_width) size.width = fmin(size.width, setup->max_width);
    if (setup->max_height) size.height = fmin(size.height, setup->max_height);
    return size;
}

// An input that stayed large would hide a read past the small picture's last row.
static bool shrink_inputs(const Renderer *renderer, Error *error) {
    Extent small = {{(size_t)renderer->width, (size_t)renderer->height}};
    for (guint i = 0; i < renderer->stores->len; i++) {
        Input *input = &((Store *)renderer->stores->pdata[i])->input;
        if (input->data && !input->is_texture && extent_equal(input->extent, renderer->whole_size) &&
            !input_shrink(input, small, error))
            return false;
    }
    return true;
}

bool renderer_settle_size(Renderer *renderer, Error *error) {
    int aa = renderer->plan->options->aa;
    Size whole = size_of_job(renderer);
    Size size = within_limits(whole, &renderer->setup);
    if (size.width * size.height * aa * aa > JOB_MAX_COUNT || fmax(size.width, size.height) > JOB_MAX_SIDE)
        return fail(error, STATUS_USAGE, "%.0fx%.0f%s is too large; the limits are %d a side and %d pixels",
                    size.width, size.height, aa > 1 ? " with --aa" : "", JOB_MAX_SIDE, JOB_MAX_COUNT);
    renderer->whole_size = (Extent){{(size_t)whole.width, (size_t)whole.height}};
    renderer->width = (int)size.width;
    renderer->band_rows = renderer->height = (int)size.height;
    renderer->render_width = renderer->width * aa;
    renderer->render_height = renderer->height * aa;
    return !renderer->setup.is_checked || shrink_inputs(renderer, error);
}
