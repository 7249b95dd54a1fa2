// Reads NumPy's .npy files, as arrays and as pictures.
#include "base/pages.h"
#include "codec/array.h"
#include "codec/decoder.h"
#include "codec/npy_header.h"

// Copies the items from Fortran order into C order.
static void transpose(const char *from, const Array *array, size_t bytes, char *to) {
    size_t index[ARRAY_MAX_RANK] = {0};
    size_t strides[ARRAY_MAX_RANK] = {bytes};
    for (int axis = 1; axis < array->rank; axis++) strides[axis] = strides[axis - 1] * array->shape[axis - 1];
    size_t offset = 0;
    for (size_t i = 0; i < array->count; i++, to += bytes) {
        memcpy(to, from + offset, bytes);
        for (int axis = array->rank - 1; axis >= 0; axis--) {
            offset += strides[axis];
            if (++index[axis] < array->shape[axis]) break;
            offset -= index[axis] * strides[axis];
            index[axis] = 0;
        }
    }
}

static void make_little_endian(const Field *field, size_t count, char *items) {
    const size_t bytes = field->item_bytes;
    for (char *item = items; item < items + count * bytes; item += bytes) {
        for (guint i = 0; field->members && i < field->members->len; i++) {
            const Field *member = field->members->pdata[i];
            make_little_endian(member, shape_count(&member->shape), item + member->offset);
        }
        for (size_t k = 0; field->is_big_endian && k < bytes / 2; k++) {
            const char first = item[k];
            item[k] = item[bytes - 1 - k];
            item[bytes - 1 - k] = first;
        }
    }
}

static bool read_items(GBytes *content, Cursor cursor, const NpyHeader *header, Array *array, Error *error) {
    const Field *item = header->item;
    const size_t bytes = array->count * item->item_bytes;
    if (cursor_left(&cursor) < bytes) return fail_damaged(error, ".npy", ENDS_EARLY);
    const bool is_transposed = header->is_fortran && array->rank > 1;
    const bool is_aligned = item->members || (uintptr_t)cursor.at % item->item_bytes == 0;
    if (!is_transposed && !header->has_big_endian && is_aligned) {
        array->data =
            g_bytes_new_from_bytes(content, g_bytes_get_size(content) - cursor_left(&cursor), bytes);
        return true;
    }
    array->data = pages_new(bytes, error);
    if (!array->data || bytes == 0) return array->data != NULL;
    if (is_transposed)
        transpose(cursor.at, array, item->item_bytes, pages_data(array->data));
    else
        memcpy(pages_data(array->data), cursor.at, bytes);
    if (header->has_big_endian) make_little_endian(item, array->count, pages_data(array->data));
    return true;
}

static bool read_array(GBytes *content, Array *array, Error *error) {
    Cursor cursor = cursor_new(content);
    NpyHeader header;
    *array = (Array){0};
    bool has_header = npy_header_read(&cursor, &header, error);
    g_autoptr(Field) item = header.item;
    if (!has_header) return false;

    *array = (Array){.type = item->type,
                     .is_boolean = header.has_booleans && !item->members,
                     .rank = header.shape.rank,
                     .count = shape_count(&header.shape)};
    memcpy(array->shape, header.shape.axes, sizeof array->shape);
    if (item->members) array->record = g_steal_pointer(&item);
    return read_items(content, cursor, &header, array, error);
}

bool array_from_npy(GBytes *content, const char *name, Array *array, Error *error) {
    return read_array(content, array, error) || fail_in(error, "%s", name);
}

Shape array_shape(const Array *array) {
    Shape shape = {.rank = array->rank};
    memcpy(shape.axes, array->shape, sizeof shape.axes);
    return shape;
}

void array_clear(Array *array) {
    g_bytes_unref(array->data);
    field_free(array->record);
    *array = (Array){0};
}

bool decode_npy(GBytes *content, Image *image, Error *error) {
    g_auto(Array) array = {0};
    if (!read_array(content, &array, error)) return false;
    if (array.record)
        return fail(error, STATUS_USAGE,
                    "the array holds records, and a picture is plain numbers; save one field, as in a['x']");
    if (array.count == 0) return fail(error, STATUS_USAGE, "the array is empty; save one with elements");
    const size_t channels = array.rank == 3 ? array.shape[2] : 1;
    if (array.rank < 2 || array.rank > 3 || channels > 4) {
        error_set(error, STATUS_USAGE, "the array's shape is (");
        for (int i = 0; i < array.rank; i++) error_append(error, "%s%zu", i ? ", " : "", array.shape[i]);
        error_append(error, "); a picture is (height, width), or (height, width, 1 to 4 channels)");
        return false;
    }
    if (!image_check_size((int64_t)array.shape[1], (int64_t)array.shape[0], error)) return false;
    const int width = (int)array.shape[1];
    const int height = (int)array.shape[0];
    char *elements = pages_data(array.data);
    if (array.type == SCALAR_U8 || array.type == SCALAR_U16 || array.type == SCALAR_F32) {
        *image = image_view(elements, width, height, array.type, (int)channels);
        image->storage = g_steal_pointer(&array.data);
        return true;
    }
    if (!image_new(image, width, height, SCALAR_F32, (int)channels, error)) return false;
    if (array.is_boolean) image->maxval = 1;
    image->has_raw_integers = !array.is_boolean && !scalars[array.type].is_real;
    for (size_t i = 0; i < array.count; i++)
        ((float *)image->top_row)[i] =
            (float)scalar_load(array.type, elements + i * scalars[array.type].bytes);
    return true;
}
