// Radiance HDR: text lines, then rows of red, green and blue bytes that share an exponent byte.
#include "codec/decoder.h"
#include "codec/orientation.h"

#include <math.h>

#define LONGEST_RUN 127
#define RUN_TOO_LONG "a run does not fit its row"

// Returns the next line without its end.
static Cursor next_line(Cursor *cursor) {
    const char *end = memchr(cursor->at, '\n', cursor_left(cursor));
    Cursor line = {cursor->at, end ? end : cursor->end};
    cursor->at = end ? end + 1 : cursor->end;
    if (end && end > line.at && end[-1] == '\r') line.end--;
    return line;
}

// Reads "-Y 480" or the like, and returns the number or -1. X grows to the right, and Y upwards.
static int64_t read_axis(Cursor *line, char axis, Orientation *orientation) {
    const bool falls = cursor_take(line, "-");
    if (!falls && !cursor_take(line, "+")) return -1;
    if (!cursor_take(line, axis == 'X' ? "X " : "Y ")) return -1;
    if (axis == 'X') orientation->from_right = falls;
    if (axis == 'Y') orientation->from_bottom = !falls;
    return cursor_integer(line);
}

// Makes an image in the shape of the stored rows.
static bool read_header(Cursor *cursor, Image *image, Orientation *orientation, Error *error) {
    for (Cursor line = next_line(cursor); cursor_left(&line); line = next_line(cursor))
        if (cursor_take(&line, "FORMAT=") && !cursor_take(&line, "32-bit_rle_rgbe"))
            return fail(error, STATUS_USAGE, "this HDR file holds XYZ or other colours; convert it to RGB");
    Cursor line = next_line(cursor);
    if (!cursor_left(cursor)) return fail_damaged(error, "HDR", ENDS_EARLY);
    const bool x_is_first = cursor_left(&line) > 1 && line.at[1] == 'X';
    orientation->rows_are_columns = x_is_first;
    int64_t height = read_axis(&line, x_is_first ? 'X' : 'Y', orientation);
    int64_t width = cursor_take(&line, " ") ? read_axis(&line, x_is_first ? 'Y' : 'X', orientation) : -1;
    if (width < 0 || height < 0)
        return fail_damaged(error, "HDR", "its size is not given as -Y height +X width");
    return image_check_size(width, height, error) &&
           image_new(image, (int)width, (int)height, SCALAR_F32, 3, error);
}

// Reads one of a row's four components into every fourth byte. Returns what is wrong, or NULL.
static const char *read_runs(Cursor *cursor, uint8_t *to, size_t width) {
    for (size_t x = 0; x < width;) {
        if (!cursor_left(cursor)) return ENDS_EARLY;
        size_t count = (uint8_t)*cursor->at++;
        const bool repeats = count > LONGEST_RUN + 1;
        if (repeats) count -= LONGEST_RUN + 1;
        if (count == 0 || count > width - x) return RUN_TOO_LONG;
        if (cursor_left(cursor) < (repeats ? 1 : count)) return ENDS_EARLY;
        for (size_t i = 0; i < count; i++) to[4 * x++] = (uint8_t)cursor->at[repeats ? 0 : i];
        cursor->at += repeats ? 1 : count;
    }
    return NULL;
}

// The older coding has whole pixels, of which 1,1,1,N stands for N more of the pixel before. Several of those
// in a row are the bytes of one count, lowest first. Returns what is wrong, or NULL.
static const char *read_whole_pixels(Cursor *cursor, uint8_t *row, size_t width) {
    size_t count_unit = 1;
    for (size_t x = 0; x < width; cursor->at += 4) {
        if (cursor_left(cursor) < 4) return ENDS_EARLY;
        if (memcmp(cursor->at, "\1\1\1", 3) != 0) {
            memcpy(row + 4 * x++, cursor->at, 4);
            count_unit = 1;
            continue;
        }
        if (x == 0) return "a row starts with a repeat";
        const size_t count = (uint8_t)cursor->at[3] * count_unit;
        if (count_unit > width || count > width - x) return RUN_TOO_LONG;
        for (const size_t end = x + count; x < end; x++) memcpy(row + 4 * x, row + 4 * (x - 1), 4);
        count_unit *= 256;
    }
    return NULL;
}

static const char *read_row(Cursor *cursor, uint8_t *row, size_t width) {
    const uint8_t runs_follow[] = {2, 2, (uint8_t)(width >> 8), (uint8_t)width};
    if (width >= 8 && width <= INT16_MAX && cursor_left(cursor) >= 4 &&
        memcmp(cursor->at, runs_follow, 4) == 0) {
        cursor->at += 4;
        const char *fault = NULL;
        for (int c = 0; c < 4 && !fault; c++) fault = read_runs(cursor, row + c, width);
        return fault;
    }
    return read_whole_pixels(cursor, row, width);
}

bool decode_hdr(GBytes *content, Image *image, Error *error) {
    Cursor cursor = cursor_new(content);
    Orientation orientation = {0};
    if (!read_header(&cursor, image, &orientation, error)) return false;
    float scales[256] = {0}; // the exponent is biased by 128, and the bytes are 256ths
    for (int exponent = 1; exponent < 256; exponent++) scales[exponent] = ldexpf(1, exponent - 136);

    const size_t width = (size_t)image->width;
    g_autofree uint8_t *row = g_malloc0(4 * width);
    for (int y = 0; y < image->height; y++) {
        const char *fault = read_row(&cursor, row, width);
        if (fault) return fail_damaged(error, "HDR", fault);
        float *to = (float *)image_row(image, y);
        for (const uint8_t *pixel = row; pixel < row + 4 * width; pixel += 4)
            for (int c = 0; c < 3; c++) *to++ = (float)pixel[c] * scales[pixel[3]];
    }
    return orientation_apply(orientation, image, error);
}
