// Any buffer of an engine, as typed elements or as a picture.
#include "engine/engine.h"
#include "engine/parts.h"

static void set_element(BufferView *view, const Type *element) {
    if (element->kind == TYPE_NUMBER)
        view->number = type_number(element->scalar, element->lanes);
    else
        view->record = element;
}

static BufferView form_of(const Renderer *renderer, const Resource *resource) {
    const Store *store = renderer_store(renderer, resource);
    const Input *input = &store->input;
    bool is_output = resource->role == ROLE_OUTPUT;
    BufferView view = {.number = type_number(input->format.type, input->format.channels),
                       .bytes = is_output ? input->count * pixel_bytes(renderer->pixels)
                                          : store_bytes(store, resource)};
    if (resource->pointer) set_element(&view, resource->element);

    size_t places = extent_count(input->extent);
    size_t place_bytes = places ? view.bytes / places : view_element(&view)->bytes;
    if (is_output && place_bytes % view_element(&view)->bytes != 0) {
        view.record = NULL;
        view.number = type_number(renderer->pixels.type, 1);
    }
    for (int axis = 2; axis >= 0; axis--)
        if (axis == 0 || input->extent.axes[axis]) view.shape[view.rank++] = input->extent.axes[axis];
    if (place_bytes > view_element(&view)->bytes)
        view.shape[view.rank++] = place_bytes / view_element(&view)->bytes;
    return view;
}

// The one kind of number that an element is made of.
static bool find_scalar(const BufferView *view, Scalar *scalar) {
    Type number;
    if (!type_as_number(view_element(view), &number)) return false;
    *scalar = number.scalar;
    return true;
}

bool engine_buffer_form(const Engine *engine, const Resource *resource, bool mean, BufferView *view,
                        Error *error) {
    *view = form_of(engine->renderer, resource);
    if (!mean) return true;

    Scalar scalar = SCALAR_U8;
    if (!find_scalar(view, &scalar) || (view->record && scalar != mean_scalar(scalar)))
        return fail(error, STATUS_USAGE,
                    "'%s' holds structs that are not all floats, which have no mean; give each field a "
                    "buffer, or leave out 'mean'",
                    resource->name);
    view->bytes = view->bytes / scalars[scalar].bytes * scalars[mean_scalar(scalar)].bytes;
    view->number = type_number(mean_scalar(scalar), view->number.lanes);
    return true;
}

static FollowedBuffer *find_followed(const Engine *engine, const Resource *resource, bool mean) {
    for (guint i = 0; i < engine->followed->len; i++) {
        FollowedBuffer *followed = engine->followed->pdata[i];
        if (followed->resource == resource && (followed->kernel != NULL) == mean) return followed;
    }
    return NULL;
}

bool engine_follow_buffer(Engine *engine, const Resource *resource, bool mean, Error *error) {
    // The accumulator takes the output away after each sample.
    bool is_taken = resource->role == ROLE_OUTPUT && engine->accumulator;
    if ((!mean && !is_taken) || find_followed(engine, resource, mean)) return true;

    BufferView view;
    if (!engine_buffer_form(engine, resource, mean, &view, error)) return false;
    view = form_of(engine->renderer, resource);
    Scalar scalar = SCALAR_U8;
    find_scalar(&view, &scalar);
    FollowedBuffer *followed =
        followed_buffer_new(engine->renderer, resource, scalar, view.bytes, mean, error);
    if (!followed) return fail_in(error, "%s '%s'", mean ? "the mean of" : "a copy of", resource->name);
    g_ptr_array_add(engine->followed, followed);
    return true;
}

bool engine_view_buffer(Engine *engine, const Resource *resource, bool mean, BufferView *view, Error *error) {
    if (!engine_buffer_form(engine, resource, mean, view, error)) return false;
    const FollowedBuffer *followed = find_followed(engine, resource, mean);
    view->buffer =
        followed ? followed->result
                 : store_as_buffer(renderer_store(engine->renderer, resource), engine->build.device, error);
    return view->buffer != NULL;
}

// Unlike an output, a buffer says by its size how many numbers a pixel has.
static bool find_pixels(const Renderer *renderer, const Resource *resource, const BufferView *view,
                        PixelLayout *pixels) {
    Extent extent = renderer_store(renderer, resource)->input.extent;
    Type number;
    if (!extent.axes[1] || extent.axes[2] > 1 || !type_as_number(view_element(view), &number)) return false;
    int components = (int)(view->bytes / extent_count(extent) / scalars[number.scalar].bytes);
    bool has_alpha = renderer->plan->options->alpha && components == 4 && number.lanes != 3;
    *pixels = (PixelLayout){.type = number.scalar,
                            .channels = components == 1 ? 1 : 3 + has_alpha,
                            .pixel_components = components};

    bool is_word = components == 1 && (number.scalar == SCALAR_U32 || number.scalar == SCALAR_I32);
    bool is_drawn = resource == plan_output(renderer->plan) || resource == renderer->plan->shown;
    if (is_drawn && (number.scalar == renderer->pixels.type || is_word)) *pixels = renderer->pixels;
    return components != 2 && components <= 4 && pixel_layout_is_plain(*pixels) &&
           pixel_bytes(*pixels) * extent_count(extent) == view->bytes;
}

bool engine_buffer_as_picture(Engine *engine, const Resource *resource, bool mean, Canvas *canvas,
                              Error *error) {
    const Renderer *renderer = engine->renderer;
    BufferView view;
    if (!engine_view_buffer(engine, resource, mean, &view, error)) return false;
    BufferView sample = form_of(renderer, resource);
    Scalar scalar = SCALAR_U8;
    // The mean of bytes is floats from 0 to 255.
    bool keeps_scale = !mean || (find_scalar(&sample, &scalar) && scalars[scalar].is_real);

    const size_t *sides = renderer_store(renderer, resource)->input.extent.axes;
    *canvas = (Canvas){.buffer = view.buffer,
                       .width = (int)sides[0],
                       .height = (int)sides[1],
                       .flipped = renderer->plan->options->flip && resource->role != ROLE_INPUT};
    return (keeps_scale && find_pixels(renderer, resource, &view, &canvas->pixels)) ||
           fail(error, STATUS_USAGE,
                "'%s' is no picture, which has a width, a height and 1, 3 or 4 %s a pixel; save it as .npy "
                "or .bin",
                resource->name, mean ? "floats" : "floats, uchars or ushorts");
}
