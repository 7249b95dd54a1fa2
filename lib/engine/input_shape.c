#include "engine/input_shape.h"

#include "base/pages.h"
#include "engine/input_records.h"
#include "image/convert.h"
#include "plan/pixel_layout.h"

#include <math.h>
#include <string.h>

// From here on, a float no longer tells each integer from the next.
#define FLOAT_INTEGER_LIMIT 16777216

// Where one number of the file goes, within an element.
typedef struct {
    size_t offset;
    Scalar scalar;
} Slot;

static GBytes *scatter(const Array *array, const Slot *slots, size_t slot_count, size_t element_bytes,
                       double scale, Error *error) {
    size_t number_bytes = scalars[array->type].bytes;
    bool is_same = slot_count * number_bytes == element_bytes && scale == 1;
    for (size_t i = 0; i < slot_count; i++)
        is_same = is_same && slots[i].scalar == array->type && slots[i].offset == i * number_bytes;
    if (is_same) return g_bytes_ref(array->data);
    size_t elements = array->count / slot_count;
    g_autoptr(GBytes) data = pages_new(elements * element_bytes, error);
    if (!data) return NULL;
    const uint8_t *from = pages_data(array->data);
    uint8_t *to = pages_data(data);
    for (size_t element = 0; element < elements; element++, to += element_bytes) {
        for (size_t i = 0; i < slot_count; i++, from += number_bytes) {
            // A conversion would change the bits of some NaNs.
            if (scale == 1 && slots[i].scalar == array->type) {
                memcpy(to + slots[i].offset, from, number_bytes);
                continue;
            }
            long double value = scalar_load(array->type, from);
            if (scale != 1) value = roundl(value * scale);
            if (scalar_store(slots[i].scalar, value, to + slots[i].offset)) continue;
            error_set(error, STATUS_USAGE,
                      "element %zu holds %Lg, which does not fit %s; declare a type that holds it", element,
                      value, scalars[slots[i].scalar].name);
            return NULL;
        }
    }
    return g_steal_pointer(&data);
}

// `row` is the length of the file's innermost axis: rows of 3 fill a float4 too, and rows of 4 a float3.
static void find_slots(const Type *type, size_t offset, size_t row, GArray *slots) {
    if (type->kind == TYPE_NUMBER) {
        size_t lanes = (size_t)type->lanes;
        if ((lanes == 3 || lanes == 4) && (row == 3 || row == 4)) lanes = row;
        for (size_t i = 0; i < lanes; i++)
            g_array_append_vals(slots, &(Slot){offset + i * scalars[type->scalar].bytes, type->scalar}, 1);
    } else if (type->kind == TYPE_ARRAY) {
        for (size_t at = 0; at < type->bytes; at += type[1].bytes)
            find_slots(type + 1, offset + at, row, slots);
    } else if (type->kind == TYPE_STRUCT) {
        FOR_EACH_FIELD (member, type)
            if (!member->is_alternative) find_slots(member, offset + member->offset, row, slots);
    }
}

// An element is a part of a row or, as a triangle or a matrix is, several whole rows.
static bool rows_fit(const Array *array, size_t numbers) {
    size_t row = array->rank > 1 ? array->shape[array->rank - 1] : 1;
    if (row == 1 || row % numbers == 0) return true;
    return numbers % row == 0 && (row > 2 || array->rank > 2);
}

size_t numbers_in(const Type *type) {
    g_autoptr(GArray) slots = g_array_new(false, false, sizeof(Slot));
    find_slots(type, 0, 3, slots);
    return slots->len;
}

static bool refuse_linear(Error *error) {
    return fail(error, STATUS_USAGE,
                "'linear' needs to know which integer is white, and this file does not say; store 8-bit or "
                "16-bit unsigned integers, or add linear=no");
}

// Whether the type's highest value stands for white.
static bool has_white(Scalar type) {
    return type == SCALAR_U8 || type == SCALAR_U16;
}

// Floats hold linear light already.
static bool needs_decoding(const Resource *resource, const Array *array) {
    return resource->setting->linear && !scalars[array->type].is_real;
}

// Decodes sRGB, but for the last of 2 or 4 channels, which is alpha. Floats get 0..1; integers keep their
// white.
static GBytes *scatter_linear(const Array *array, size_t channels, const Slot *slots, size_t slot_count,
                              size_t element_bytes, Error *error) {
    g_auto(Array) light = {
        .type = SCALAR_F32, .count = array->count, .data = pages_new(array->count * sizeof(float), error)};
    if (!light.data) return NULL;
    const int white = (int)scalars[array->type].highest;
    g_autofree float *decoded = g_new(float, white + 1);
    for (int level = 0; level <= white; level++) decoded[level] = srgb_to_linear((float)level / (float)white);
    const char *from = pages_data(array->data);
    float *to = pages_data(light.data);
    for (size_t i = 0; i < array->count; i++) {
        const int level = (int)scalar_load(array->type, from + i * scalars[array->type].bytes);
        const bool is_alpha = channels % 2 == 0 && i % channels == channels - 1;
        to[i] = is_alpha ? (float)level / (float)white : decoded[level];
    }
    return scatter(&light, slots, slot_count, element_bytes, scalars[slots->scalar].is_real ? 1 : white,
                   error);
}

static bool array_to_pointer(const Resource *resource, const Array *array, Input *input, Error *error) {
    g_autoptr(GArray) slots = g_array_new(false, false, sizeof(Slot));
    size_t row = array->rank > 1 ? array->shape[array->rank - 1] : 0;
    find_slots(resource->element, 0, row, slots);
    if (slots->len == 0 || array->count % slots->len != 0 || !rows_fit(array, slots->len))
        return fail(
            error, STATUS_USAGE,
            "its %zu numbers, in rows of %zu, do not fill elements of %s, which hold %u each; reshape it",
            array->count, MAX(row, 1), resource->pointer->type_name, slots->len);
    input->count = array->count / slots->len;
    // The axes that are left outside an element; the channels of a picture in a pointer to scalars are none.
    int rank = array->rank;
    size_t inner = 1;
    while (rank > 1 && (inner < slots->len || (inner == 1 && rank == 3 && row <= 4)))
        inner *= array->shape[--rank];
    input->extent = (Extent){{input->count}};
    for (int axis = 0;
         inner % slots->len == 0 && (inner == slots->len || slots->len == 1) && rank <= 3 && axis < rank;
         axis++)
        input->extent.axes[axis] = array->shape[rank - 1 - axis];
    const size_t bytes = resource->element->bytes;
    size_t channels = slots->len;
    if (channels == 1 && array->rank > 2 && row <= 4) channels = row;
    input->data = needs_decoding(resource, array)
                      ? scatter_linear(array, channels, (Slot *)slots->data, slots->len, bytes, error)
                      : scatter(array, (Slot *)slots->data, slots->len, bytes, 1, error);
    return input->data != NULL;
}

static Scalar texel_type(const Resource *resource, Scalar stored) {
    bool keeps_size = has_white(stored) && !resource->setting->linear;
    if (resource->texels == TEXELS_SIGNED) return SCALAR_I32;
    if (resource->texels == TEXELS_UNSIGNED) return keeps_size ? stored : SCALAR_U32;
    return keeps_size && !resource->written ? stored : SCALAR_F32;
}

static bool array_to_image(const Resource *resource, const Array *array, Input *input, Error *error) {
    int axes = resource->image->kind == ARGUMENT_IMAGE_3D ? 3 : 2;
    size_t channels = array->rank == axes + 1 ? array->shape[axes] : 1;
    if (array->rank < axes || array->rank > axes + 1 || channels > 4)
        return fail(error, STATUS_USAGE,
                    "its shape does not fit %s; make it %sheight x width, with up to 4 channels last",
                    resource->image->type_name, axes == 3 ? "depth x " : "");
    for (int axis = 0; axis < axes; axis++) input->extent.axes[axis] = array->shape[axes - 1 - axis];
    input->count = extent_count(input->extent);
    const bool decodes = needs_decoding(resource, array);
    const bool keeps_type = has_white(array->type) && resource->texels == TEXELS_FLOAT && !decodes;
    Scalar type = keeps_type ? array->type : texel_type(resource, array->type);
    input->format = (TexelFormat){type, channels == 1 ? 1 : 4, resource->texels == TEXELS_FLOAT};
    Slot slots[4];
    for (size_t i = 0; i < channels; i++) slots[i] = (Slot){i * scalars[type].bytes, type};
    const size_t bytes = texel_bytes(input->format);
    input->data = decodes ? scatter_linear(array, channels, slots, channels, bytes, error)
                          : scatter(array, slots, channels, bytes, 1, error);
    return input->data != NULL;
}

// Whether each element is a pixel or one of its channels.
static bool holds_colours(const Type *element) {
    Type number;
    return type_as_number(element, &number) && number.lanes <= 4;
}

// Only a list of no elements may be empty. Any other empty array is more likely a mistake.
static bool take_empty_list(const Resource *resource, const Array *array, Input *input, Error *error) {
    size_t numbers = 1;
    for (int axis = 1; axis < array->rank; axis++) numbers *= array->shape[axis];
    if (resource->image || (array->rank > 1 && numbers != numbers_in(resource->element)))
        return fail(error, STATUS_USAGE, "the array is empty; save one with elements");
    input->data = pages_new(0, error);
    return input->data != NULL;
}

bool input_from_array(const Resource *resource, const Array *array, Input *input, Error *error) {
    if (array->record) return input_from_records(resource, array, input, error);
    if (array->count == 0) return take_empty_list(resource, array, input, error);
    const bool decodes = needs_decoding(resource, array);
    if (decodes && !has_white(array->type)) return refuse_linear(error);
    if (!resource->pointer) return array_to_image(resource, array, input, error);
    if (decodes && !holds_colours(resource->element))
        return fail(error, STATUS_USAGE,
                    "'linear' cannot tell which numbers of %s are colours; point to 1 to 4 numbers of one "
                    "type, or add linear=no",
                    resource->pointer->type_name);
    return array_to_pointer(resource, array, input, error);
}

// `pixels` is of a type that an Image can have.
static GBytes *plain_pixels(const Image *picture, PixelLayout pixels, Error *error) {
    Image shaped = image_view(NULL, picture->width, picture->height, pixels.type, pixels.pixel_components);
    shaped.channels = pixels.channels;
    shaped.bgr = pixels.bgr;
    size_t bytes = (size_t)shaped.row_bytes * (size_t)shaped.height;
    if (picture->storage && picture->type == shaped.type && picture->channels == shaped.channels &&
        picture->bgr == shaped.bgr && picture->row_bytes == shaped.row_bytes &&
        picture->pixel_components == shaped.pixel_components)
        return g_bytes_new_from_bytes(
            picture->storage, (size_t)(picture->top_row - (uint8_t *)pages_data(picture->storage)), bytes);
    GBytes *data = pages_new(bytes, error);
    if (!data) return NULL;
    shaped.top_row = pages_data(data);
    image_convert(picture, &shaped, NULL, 0, NULL);
    return data;
}

static bool check_integers_are_exact(const Array *floats, Error *error) {
    const float *numbers = pages_data(floats->data);
    for (size_t i = 0; i < floats->count; i++)
        if (fabsf(numbers[i]) >= FLOAT_INTEGER_LIMIT)
            return fail(error, STATUS_USAGE,
                        "it holds integers of %d or more, which a picture does not keep exactly; save them "
                        "as a .npy file",
                        FLOAT_INTEGER_LIMIT);
    return true;
}

// `white` is what a float component of 1 becomes in integers wider than 16 bits.
static GBytes *shaped_pixels(const Image *picture, PixelLayout pixels, double white, Error *error) {
    const bool to_integers = !scalars[pixels.type].is_real;
    const bool keeps_integers = to_integers && picture->has_raw_integers;
    if (pixel_layout_is_plain(pixels) && !keeps_integers) return plain_pixels(picture, pixels, error);
    PixelLayout plain = pixels;
    plain.type = to_integers ? picture->type : SCALAR_F32;
    g_auto(Array) numbers = {.type = plain.type, .data = plain_pixels(picture, plain, error)};
    if (!numbers.data) return NULL;
    numbers.count = g_bytes_get_size(numbers.data) / scalars[plain.type].bytes;
    if (keeps_integers && !check_integers_are_exact(&numbers, error)) return NULL;
    const bool scales = to_integers && plain.type == SCALAR_F32 && !keeps_integers;
    return scatter(&numbers, &(Slot){0, pixels.type}, 1, scalars[pixels.type].bytes, scales ? white : 1,
                   error);
}

// --layout speaks of the output, so it holds for inputs of the same type that have no layout= of their own.
static bool pointer_layout(const Plan *plan, const Resource *resource, PixelLayout *pixels, Error *error) {
    const Resource *output = plan_output(plan);
    bool like_output =
        output->pointer && g_str_equal(output->pointer->type_name, resource->pointer->type_name);
    int layout = resource->setting->layout;
    if (!layout && like_output) layout = plan->options->layout;
    return pixel_layout_of(resource->element, layout, true, pixels, error) ||
           pixel_layout_of(resource->element, layout, false, pixels, error);
}

bool input_from_picture(const Plan *plan, const Resource *resource, const Image *picture, Input *input,
                        Error *error) {
    PixelLayout pixels = {.type = texel_type(resource, picture->type), .channels = 4, .pixel_components = 4};
    if (resource->pointer && !pointer_layout(plan, resource, &pixels, error)) return false;
    if (resource->setting->linear && picture->has_raw_integers) return refuse_linear(error);
    // An image gives integers as stored, and a pointer holds them as an output of its type does.
    const int stored_white = image_stored_white(picture);
    const double white = stored_white && !resource->pointer ? stored_white : pixel_white(pixels);
    g_auto(Image) light = {0};
    if (resource->setting->linear && stored_white) { // float files hold linear light already
        if (!image_new(&light, picture->width, picture->height, SCALAR_F32, pixels.channels, error))
            return false;
        image_convert(picture, &light, NULL, 0, NULL);
        image_linearize(&light);
        picture = &light;
    }
    input->is_picture = true;
    input->extent = (Extent){{(size_t)picture->width, (size_t)picture->height}};
    input->count = extent_count(input->extent);
    input->format = (TexelFormat){pixels.type, 4, resource->texels == TEXELS_FLOAT};
    input->data = shaped_pixels(picture, pixels, white, error);
    return input->data != NULL;
}
