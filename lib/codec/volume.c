#include "codec/volume.h"

#include "base/pages.h"
#include "codec/array.h"

#include <string.h>

// Shadertoy's, little-endian.
typedef struct {
    char magic[4];
    uint32_t sides[3];
    uint8_t channels, layout;
    uint16_t format;
} BinHeader;

enum { BIN_BYTES = 0, BIN_FLOATS = 10 };

static bool check_sides(const size_t *sides, Error *error) {
    for (int axis = 0; axis < 3; axis++)
        if (sides[axis] < 1 || sides[axis] > IMAGE_MAX_SIDE)
            return fail(error, STATUS_USAGE, "it is %zux%zux%zu; make each side from 1 to %d", sides[0],
                        sides[1], sides[2], IMAGE_MAX_SIDE);
    return true;
}

// The sides have been checked, and the data fills them.
static bool take(const size_t *sides, size_t channels, Scalar type, GBytes *data, Volume *volume,
                 Error *error) {
    *volume = (Volume){(int)sides[0], (int)sides[1], (int)sides[2], (int)channels, .type = type};
    if (type == SCALAR_U8 || type == SCALAR_U16 || type == SCALAR_F32) {
        volume->data = g_bytes_ref(data);
        return true;
    }
    const size_t count = sides[0] * sides[1] * sides[2] * channels;
    volume->type = SCALAR_F32;
    volume->has_raw_integers = !scalars[type].is_real;
    volume->data = pages_new(count * sizeof(float), error);
    if (!volume->data) return false;
    const uint8_t *from = pages_data(data);
    float *to = pages_data(volume->data);
    for (size_t i = 0; i < count; i++) to[i] = (float)scalar_load(type, from + i * scalars[type].bytes);
    return true;
}

static bool from_bin(GBytes *content, Volume *volume, Error *error) {
    const size_t bytes = g_bytes_get_size(content);
    BinHeader header = {0};
    if (bytes >= sizeof header) memcpy(&header, pages_data(content), sizeof header);
    if (memcmp(header.magic, "BIN", sizeof header.magic) != 0)
        return fail(error, STATUS_USAGE,
                    "it is neither a .npy file nor a volume of Shadertoy's; if it is raw, add its shape, as "
                    "in size=64x64x64 type=u8");
    const size_t sides[] = {GUINT32_FROM_LE(header.sides[0]), GUINT32_FROM_LE(header.sides[1]),
                            GUINT32_FROM_LE(header.sides[2])};
    const int format = GUINT16_FROM_LE(header.format);
    if (header.channels < 1 || header.channels > 4 || (format != BIN_BYTES && format != BIN_FLOATS))
        return fail(error, STATUS_USAGE,
                    "it has %d channels in format %d; save 1 to 4 as bytes (format 0) or floats (format 10)",
                    header.channels, format);
    if (!check_sides(sides, error)) return false;
    const Scalar type = format == BIN_FLOATS ? SCALAR_F32 : SCALAR_U8;
    const size_t numbers = sides[0] * sides[1] * sides[2] * header.channels;
    if (numbers > (bytes - sizeof header) / scalars[type].bytes)
        return fail(error, STATUS_USAGE, "it is too short for %zux%zux%zu; copy or export it again", sides[0],
                    sides[1], sides[2]);
    g_autoptr(GBytes) data = g_bytes_new_from_bytes(content, sizeof header, bytes - sizeof header);
    return take(sides, header.channels, type, data, volume, error);
}

static bool from_array(const Array *array, Volume *volume, Error *error) {
    const size_t channels = array->rank == 4 ? array->shape[3] : 1;
    if (array->record || array->rank < 3 || array->rank > 4 || channels < 1 || channels > 4)
        return fail(
            error, STATUS_USAGE,
            "its shape is not a volume's; make it depth x height x width, with up to 4 channels last");
    const size_t sides[] = {array->shape[2], array->shape[1], array->shape[0]};
    return check_sides(sides, error) && take(sides, channels, array->type, array->data, volume, error);
}

bool volume_decode(GBytes *content, const char *name, Volume *volume, Error *error) {
    if (g_bytes_get_size(content) < 6 || memcmp(pages_data(content), "\x93NUMPY", 6) != 0)
        return from_bin(content, volume, error) || fail_in(error, "%s", name);
    g_auto(Array) array = {0};
    return array_from_npy(content, name, &array, error) &&
           (from_array(&array, volume, error) || fail_in(error, "%s", name));
}

bool volume_from_raw(GBytes *content, const char *name, Extent size, Scalar type, Volume *volume,
                     Error *error) {
    const size_t sides[] = {size.axes[0], MAX(size.axes[1], 1), MAX(size.axes[2], 1)};
    if (!check_sides(sides, error)) return fail_in(error, "%s", name);
    const size_t bytes = g_bytes_get_size(content);
    const size_t channel_bytes = extent_count(size) * scalars[type].bytes;
    if (bytes == 0 || bytes % channel_bytes != 0 || bytes / channel_bytes > 4)
        return fail(error, STATUS_USAGE,
                    "%s: it has %zu bytes, where size= and type= call for %zu for each of 1 to 4 channels; "
                    "correct them, or get the whole file",
                    name, bytes, channel_bytes);
    return take(sides, bytes / channel_bytes, type, content, volume, error);
}

Image volume_slice(const Volume *volume, int z) {
    Image slice =
        image_view(pages_data(volume->data), volume->width, volume->height, volume->type, volume->channels);
    slice.top_row += slice.row_bytes * slice.height * z;
    slice.has_raw_integers = volume->has_raw_integers;
    return slice;
}

void volume_clear(Volume *volume) {
    g_clear_pointer(&volume->data, g_bytes_unref);
}
