#include "codec/orientation.h"

#include "base/parallel.h"

#include <libexif/exif-data.h>
#include <string.h>

// The rows of one task. Where they come from columns, they share the cache lines that they read.
#define STRIP_ROWS 16

static const Orientation by_exif_number[] = {
    [2] = {.from_right = true},
    [3] = {.from_right = true, .from_bottom = true},
    [4] = {.from_bottom = true},
    [5] = {.rows_are_columns = true},
    [6] = {.rows_are_columns = true, .from_right = true},
    [7] = {.rows_are_columns = true, .from_right = true, .from_bottom = true},
    [8] = {.rows_are_columns = true, .from_bottom = true},
};

Orientation orientation_from_number(size_t number) {
    return number < G_N_ELEMENTS(by_exif_number) ? by_exif_number[number] : (Orientation){0};
}

Orientation orientation_from_exif(const uint8_t *exif, size_t bytes) {
    // libexif wants the label that the data has in a JPEG.
    g_autoptr(GByteArray) labelled = g_byte_array_new();
    g_byte_array_append(labelled, (const uint8_t *)EXIF_LABEL, sizeof EXIF_LABEL);
    g_byte_array_append(labelled, exif, (guint)bytes);
    ExifData *data = exif_data_new_from_data(labelled->data, labelled->len);
    if (!data) return (Orientation){0};
    size_t number = 0;
    const ExifEntry *entry = exif_content_get_entry(data->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION);
    if (entry && entry->format == EXIF_FORMAT_SHORT && entry->size >= 2)
        number = exif_get_short(entry->data, exif_data_get_byte_order(data));
    exif_data_unref(data);
    return orientation_from_number(number);
}

typedef struct {
    Orientation orientation;
    const Image *stored, *upright;
} Turn;

static void turn_strip(void *context, size_t strip, int thread G_GNUC_UNUSED) {
    const Turn *turn = context;
    const Orientation orientation = turn->orientation;
    const Image *upright = turn->upright;
    const size_t bytes = image_pixel_bytes(upright);
    const size_t stored_bytes = image_pixel_bytes(turn->stored);
    const int top = (int)strip * STRIP_ROWS;
    for (int y = top; y < MIN(top + STRIP_ROWS, upright->height); y++) {
        const int down = orientation.from_bottom ? upright->height - 1 - y : y;
        for (int x = 0; x < upright->width; x++) {
            const int across = orientation.from_right ? upright->width - 1 - x : x;
            const int row = orientation.rows_are_columns ? across : down;
            const int column = orientation.rows_are_columns ? down : across;
            memcpy(image_row(upright, y) + x * bytes, image_row(turn->stored, row) + column * stored_bytes,
                   bytes);
        }
    }
}

bool orientation_apply(Orientation orientation, Image *image, Error *error) {
    if (!orientation.rows_are_columns && !orientation.from_right && !orientation.from_bottom) return true;
    const int width = orientation.rows_are_columns ? image->height : image->width;
    const int height = orientation.rows_are_columns ? image->width : image->height;
    Image upright;
    if (!image_new(&upright, width, height, image->type, image->channels, error)) return false;
    parallel_for((size_t)(height - 1) / STRIP_ROWS + 1, 0, turn_strip, &(Turn){orientation, image, &upright});
    upright.maxval = image->maxval;
    upright.has_raw_integers = image->has_raw_integers;
    upright.first_of = image->first_of;
    image_clear(image);
    *image = upright;
    return true;
}
