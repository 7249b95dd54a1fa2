#include "render/size.h"

#include <math.h>

#define DEFAULT_WIDTH 640
#define DEFAULT_HEIGHT 480

// A side of 0 was not given.
typedef struct {
    double width, height;
} Size;

const Input *scene_first_picture(const Scene *scene) {
    const GPtrArray *settings = scene->plan->job->settings;
    for (guint i = 0; i < settings->len; i++) {
        const Resource *resource = plan_resource(scene->plan, ((Setting *)settings->pdata[i])->name);
        if (resource && scene_store(scene, resource)->input.is_picture)
            return &scene_store(scene, resource)->input;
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

static Size size_of_job(const Scene *scene) {
    const Job *job = scene->plan->job;
    const Input *picture = scene_first_picture(scene);
    Size given = {job->width, job->height};
    if (!job->keeps_proportions) return completed(given, picture);
    return in_proportion(given, completed((Size){job->width_before, job->height_before}, picture));
}

static Size within_request(Size size, const Request *request) {
    if (request->max_width && request->max_height) {
        double shrink = fmin(fmin(request->max_width / size.width, request->max_height / size.height), 1);
        size = (Size){fmax(round(size.width * shrink), 1), fmax(round(size.height * shrink), 1)};
    }
    if (request->max_width) size.width = fmin(size.width, request->max_width);
    if (request->max_height) size.height = fmin(size.height, request->max_height);
    return size;
}

// An input that stayed large would hide a read past the small picture's last row.
static bool shrink_inputs(const Scene *scene, Error *error) {
    Extent small = {{(size_t)scene->width, (size_t)scene->height}};
    for (guint i = 0; i < scene->stores->len; i++) {
        Input *input = &((Store *)scene->stores->pdata[i])->input;
        if (input->data && extent_equal(input->extent, scene->whole_size) &&
            !input_shrink(input, small, error))
            return false;
    }
    return true;
}

bool scene_settle_size(Scene *scene, const Request *request, Error *error) {
    int aa = scene->plan->job->aa;
    Size whole = size_of_job(scene);
    Size size = within_request(whole, request);
    if (size.width * size.height * aa * aa > JOB_MAX_COUNT || fmax(size.width, size.height) > JOB_MAX_SIDE)
        return fail(error, STATUS_USAGE, "%.0fx%.0f%s is too large; the limits are %d a side and %d pixels",
                    size.width, size.height, aa > 1 ? " with --aa" : "", JOB_MAX_SIDE, JOB_MAX_COUNT);
    scene->whole_size = (Extent){{(size_t)whole.width, (size_t)whole.height}};
    scene->width = (int)size.width;
    scene->band_rows = scene->height = (int)size.height;
    scene->render_width = scene->width * aa;
    scene->render_height = scene->height * aa;
    return !scene->plan->job->check || shrink_inputs(scene, error);
}
