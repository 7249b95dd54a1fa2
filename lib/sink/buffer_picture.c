#include "sink/buffer_picture.h"

#include "engine/buffer_read.h"

#include <math.h>
#include <string.h>

static bool is_full(const BufferPicture *picture) {
    return picture->numbers == PLACE_MAX_NUMBERS;
}

static void take_numbers(BufferPicture *picture, const Type *type, size_t offset) {
    for (int lane = 0; type->kind == TYPE_NUMBER && lane < type->lanes && !is_full(picture); lane++)
        picture->taken[picture->numbers++] =
            (PlaceNumber){offset + (size_t)lane * scalars[type->scalar].bytes, type->scalar};
    for (size_t at = 0; type->kind == TYPE_ARRAY && at < type->bytes && !is_full(picture);
         at += type[1].bytes)
        take_numbers(picture, &type[1], offset + at);
    if (type->kind != TYPE_STRUCT) return;
    FOR_EACH_FIELD (member, type)
        if (!member->is_alternative) take_numbers(picture, member, offset + member->offset);
}

// A list as long as the picture is most likely its pixels.
static size_t width_of(Extent extent, size_t places, PictureShape shape) {
    if (extent.axes[1]) return extent.axes[0];
    return places == (size_t)shape.width * (size_t)shape.height ? (size_t)shape.width
                                                                : (size_t)ceil(sqrt((double)places));
}

bool buffer_picture_plan(const SinkContext *context, const Resource *resource, BufferPicture *picture,
                         Error *error) {
    Extent extent = engine_input(context->engine, resource)->extent;
    *picture = (BufferPicture){.places = extent_count(extent)};
    if (!engine_view_buffer(context->engine, resource, false, &picture->view, error)) return false;
    const Type *element = view_element(&picture->view);
    picture->place_bytes = picture->places ? picture->view.bytes / picture->places : 0;
    for (size_t at = 0; at + element->bytes <= picture->place_bytes && element->bytes && !is_full(picture);
         at += element->bytes)
        take_numbers(picture, element, at);
    if (picture->numbers == 0)
        return fail(error, STATUS_USAGE, "'%s' holds no numbers to show; look at another buffer",
                    resource->name);

    size_t width = width_of(extent, picture->places, engine_shape(context->engine));
    size_t height = (picture->places - 1) / width + 1;
    if (!image_check_size((int64_t)width, (int64_t)height, error))
        return fail_in(error, "'%s'", resource->name);
    picture->image =
        image_view(NULL, (int)width, (int)height, SCALAR_F32, picture->numbers == 1 ? 1 : PLACE_MAX_NUMBERS);
    picture->is_flipped = context->picture->flip && resource->role != ROLE_INPUT && extent.axes[1];
    Scalar first = picture->taken[0].scalar;
    if (first == SCALAR_U8 || first == SCALAR_U16)
        picture->tone.exposure_stops = -log2((double)scalars[first].highest);
    return true;
}

static float load(Scalar scalar, const char *from) {
    if (scalar != SCALAR_F32) return (float)scalar_load(scalar, from);
    float number = 0;
    memcpy(&number, from, sizeof number);
    return number;
}

static bool take_places(void *context, BufferPiece piece, Error *error G_GNUC_UNUSED) {
    const BufferPicture *picture = context;
    const Image image = picture->is_flipped ? image_flipped(&picture->image) : picture->image;
    int x = (int)(piece.first % (size_t)image.width);
    int y = (int)(piece.first / (size_t)image.width);
    for (size_t i = 0; i < piece.count; i++) {
        const char *place = piece.elements + i * picture->place_bytes;
        float *pixel = (float *)image_row(&image, y) + (size_t)x * (size_t)image.pixel_components;
        for (int k = 0; k < picture->numbers; k++)
            pixel[k] = load(picture->taken[k].scalar, place + picture->taken[k].offset);
        if (++x < image.width) continue;
        x = 0;
        y++;
    }
    return true;
}

bool buffer_picture_fill(BufferPicture *picture, Device *device, Error *error) {
    memset(picture->image.top_row, 0, (size_t)picture->image.row_bytes * (size_t)picture->image.height);
    BufferView by_place = {.buffer = picture->view.buffer,
                           .number = {.bytes = picture->place_bytes},
                           .bytes = picture->places * picture->place_bytes};
    return buffer_read(device, &by_place, take_places, picture, error);
}
