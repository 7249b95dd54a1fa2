#include "image/image.h"

#include "base/pages.h"

Image image_view(void *pixels, int width, int height, Scalar type, int channels) {
    return (Image){.width = width,
                   .height = height,
                   .type = type,
                   .channels = channels,
                   .pixel_components = channels,
                   .row_bytes = (ptrdiff_t)width * channels * (ptrdiff_t)scalars[type].bytes,
                   .top_row = pixels};
}

bool image_check_size(int64_t width, int64_t height, Error *error) {
    if (MIN(width, height) >= 1 && MAX(width, height) <= IMAGE_MAX_SIDE && width * height <= IMAGE_MAX_PIXELS)
        return true;
    return fail(error, STATUS_USAGE,
                "the picture is %" G_GINT64_FORMAT "x%" G_GINT64_FORMAT
                "; use one with 1 to %d pixels a side and at most %d in all",
                width, height, IMAGE_MAX_SIDE, IMAGE_MAX_PIXELS);
}

bool image_new(Image *image, int width, int height, Scalar type, int channels, Error *error) {
    *image = (Image){0};
    if (!image_check_size(width, height, error)) return false;
    GBytes *storage = pages_new((size_t)width * height * channels * scalars[type].bytes, error);
    if (!storage) return false;
    *image = image_view(pages_data(storage), width, height, type, channels);
    image->storage = storage;
    return true;
}

bool image_renew(Image *image, int width, int height, Scalar type, int channels, Error *error) {
    g_autoptr(GBytes) storage = g_steal_pointer(&image->storage);
    if (!image_check_size(width, height, error)) return false;
    if (!storage || g_bytes_get_size(storage) < (size_t)width * height * channels * scalars[type].bytes) {
        g_clear_pointer(&storage, g_bytes_unref);
        return image_new(image, width, height, type, channels, error);
    }
    *image = image_view(pages_data(storage), width, height, type, channels);
    image->storage = g_steal_pointer(&storage);
    return true;
}

void image_clear(Image *image) {
    g_bytes_unref(image->storage);
    *image = (Image){0};
}

Image image_rows(const Image *image, int first_row, int row_count) {
    Image rows = *image;
    rows.top_row = image_row(image, first_row);
    rows.height = row_count;
    rows.storage = NULL;
    return rows;
}

Image image_flipped(const Image *image) {
    Image flipped = image_rows(image, image->height - 1, image->height);
    flipped.row_bytes = -image->row_bytes;
    return flipped;
}

void faults_add(Faults *total, Faults more, uint64_t first_pixel) {
    if (more.count == 0) return;
    uint64_t first = first_pixel + more.first;
    if (total->count == 0 || first < total->first) total->first = first;
    total->count += more.count;
}
