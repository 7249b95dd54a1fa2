// NumPy's .npy, versions 1 to 3: a magic string, a Python dictionary as text, and the elements.
#include "base/pages.h"
#include "codec/array.h"
#include "codec/decoder.h"
#include "codec/encoder.h"

#define MAGIC "\x93NUMPY"
#define HEADER_BYTES 128 // NumPy aligns the elements to 64 bytes

static bool begin(Encoder *encoder, Error *error G_GNUC_UNUSED) {
    const Image *stored = &encoder->stored;
    const uint8_t version_and_length[] = {1, 0, HEADER_BYTES - 10, 0};
    g_autofree char *dictionary =
        g_strdup_printf("{'descr': '<f4', 'fortran_order': False, 'shape': (%d, %d, %d), }", stored->height,
                        stored->width, stored->channels);
    g_autofree char *padded = g_strdup_printf("%-*s\n", HEADER_BYTES - 11, dictionary);
    encoder_put(encoder, MAGIC, strlen(MAGIC));
    encoder_put(encoder, version_and_length, sizeof version_and_length);
    encoder_put(encoder, padded, strlen(padded));
    return true;
}

const EncoderMethods npy_encoder = {.begin = begin, .pack = encoder_pack_rows};

typedef struct {
    bool is_big_endian, is_fortran, is_boolean;
} Storage;

// Skips white space, then takes `text` if it comes next.
static bool take(Cursor *cursor, const char *text) {
    while (cursor->at < cursor->end && g_ascii_isspace(*cursor->at)) cursor->at++;
    return cursor_take(cursor, text);
}

static bool take_quote(Cursor *cursor) {
    return take(cursor, "'") || take(cursor, "\"");
}

// Moves to the value of `key`.
static bool find_value(Cursor *header, const char *key) {
    const char *found = memmem(header->at, cursor_left(header), key, strlen(key));
    if (found) header->at = found + strlen(key);
    return found && take_quote(header) && take(header, ":");
}

static bool read_type(Cursor header, Array *array, Storage *storage, Error *error) {
    if (!find_value(&header, "descr")) return fail_damaged(error, ".npy", "its header has no dtype");
    const char *cure = "save integers, floats or booleans, for example a.astype('float32')";
    if (!take_quote(&header)) return fail(error, STATUS_USAGE, "the array holds records; %s", cure);
    storage->is_big_endian = cursor_take(&header, ">");
    if (cursor_left(&header) && strchr("<|=", *header.at)) header.at++;
    const char kind = cursor_left(&header) ? *header.at++ : '?';
    const int64_t bytes = cursor_integer(&header);
    storage->is_boolean = kind == 'b';
    char name[32];
    // Booleans pass for signed bytes, because unsigned ones stand for 255ths in an image.
    g_snprintf(name, sizeof name, "%c%d", kind == 'b' ? 'i' : kind, (int)MIN(bytes, 99) * 8);
    if (take_quote(&header) && scalar_find(name, &array->type)) return true;
    const char *what = "an unusual dtype";
    if (kind == 'c') what = "complex numbers";
    if (kind == 'O') what = "Python objects";
    if (kind == 'U' || kind == 'S') what = "text";
    return fail(error, STATUS_USAGE, "the array holds %s; %s", what, cure);
}

static bool read_shape(Cursor header, Array *array, Error *error) {
    if (!find_value(&header, "shape") || !take(&header, "("))
        return fail_damaged(error, ".npy", "its header has no shape");
    array->count = 1;
    while (!take(&header, ")")) {
        int64_t extent = cursor_integer(&header);
        if (extent == 0) return fail(error, STATUS_USAGE, "the array is empty; save one with elements");
        if (extent < 0 || !g_size_checked_mul(&array->count, array->count, (size_t)extent))
            return fail_damaged(error, ".npy", "its shape is impossible");
        if (array->rank == ARRAY_MAX_RANK)
            return fail(error, STATUS_USAGE, "the array has more than %d dimensions; reshape it",
                        ARRAY_MAX_RANK);
        array->shape[array->rank++] = (size_t)extent;
        cursor_take(&header, "L"); // Python 2 wrote it
        take(&header, ",");
    }
    return true;
}

// Leaves the cursor at the elements.
static bool read_header(Cursor *cursor, Array *array, Storage *storage, Error *error) {
    if (cursor_take(cursor, "PK"))
        return fail(error, STATUS_USAGE, "this is an .npz archive; save one array with numpy.save()");
    if (!cursor_take(cursor, MAGIC))
        return fail(error, STATUS_USAGE, "not a .npy file; write it with numpy.save()");
    if (cursor_left(cursor) < 6) return fail_damaged(error, ".npy", ENDS_EARLY);
    const int version = (uint8_t)*cursor->at;
    if (version < 1 || version > 3) return fail_damaged(error, ".npy", "its version is not 1, 2 or 3");
    const size_t length_bytes = version == 1 ? 2 : 4;
    const size_t length = (size_t)scalar_load(version == 1 ? SCALAR_U16 : SCALAR_U32, cursor->at + 2);
    cursor->at += 2 + length_bytes;
    if (cursor_left(cursor) < length) return fail_damaged(error, ".npy", ENDS_EARLY);
    Cursor header = {cursor->at, cursor->at + length};
    cursor->at += length;
    if (!read_type(header, array, storage, error) || !read_shape(header, array, error)) return false;
    storage->is_fortran = find_value(&header, "fortran_order") && take(&header, "True") && array->rank > 1;
    return true;
}

// Copies the elements in C order and host byte order.
static void rearrange(const char *from, const Array *array, Storage storage, char *to) {
    const size_t bytes = scalars[array->type].bytes;
    size_t index[ARRAY_MAX_RANK] = {0};
    size_t strides[ARRAY_MAX_RANK] = {bytes}; // of Fortran order
    for (int axis = 1; axis < array->rank; axis++) strides[axis] = strides[axis - 1] * array->shape[axis - 1];
    size_t offset = 0;
    for (size_t i = 0; i < array->count; i++) {
        for (size_t k = 0; k < bytes; k++) *to++ = from[offset + (storage.is_big_endian ? bytes - 1 - k : k)];
        if (!storage.is_fortran) offset += bytes;
        for (int axis = array->rank - 1; storage.is_fortran && axis >= 0; axis--) {
            offset += strides[axis];
            if (++index[axis] < array->shape[axis]) break;
            offset -= index[axis] * strides[axis];
            index[axis] = 0;
        }
    }
}

static bool read_array(GBytes *content, Array *array, Storage *storage, Error *error) {
    Cursor cursor = cursor_new(content);
    *array = (Array){0};
    if (!read_header(&cursor, array, storage, error)) return false;
    const size_t bytes = scalars[array->type].bytes;
    if (cursor_left(&cursor) / bytes < array->count) return fail_damaged(error, ".npy", ENDS_EARLY);
    if (!storage->is_big_endian && !storage->is_fortran && (uintptr_t)cursor.at % bytes == 0) {
        size_t offset = g_bytes_get_size(content) - cursor_left(&cursor);
        array->data = g_bytes_new_from_bytes(content, offset, array->count * bytes);
        return true;
    }
    array->data = pages_new(array->count * bytes, error);
    if (array->data) rearrange(cursor.at, array, *storage, pages_data(array->data));
    return array->data != NULL;
}

bool array_from_npy(GBytes *content, const char *name, Array *array, Error *error) {
    Storage storage = {0};
    return read_array(content, array, &storage, error) || fail_in(error, "%s", name);
}

void array_clear(Array *array) {
    g_bytes_unref(array->data);
    *array = (Array){0};
}

bool decode_npy(GBytes *content, Image *image, Error *error) {
    g_auto(Array) array = {0};
    Storage storage = {0};
    if (!read_array(content, &array, &storage, error)) return false;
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
    if (storage.is_boolean) image->maxval = 1;
    image->has_raw_integers = !storage.is_boolean && !scalars[array.type].is_real;
    for (size_t i = 0; i < array.count; i++)
        ((float *)image->top_row)[i] =
            (float)scalar_load(array.type, elements + i * scalars[array.type].bytes);
    return true;
}
