// Radiance HDR: text lines, then rows of red, green and blue bytes that share an exponent byte.
#include "codec/decoder.h"

#include <math.h>

#define LONGEST_RUN 127

// Returns the next line without its end.
static Cursor next_line(Cursor *cursor) {
    const char *end = memchr(cursor->at, '\n', cursor_left(cursor));
    Cursor line = {cursor->at, end ? end : cursor->end};
    cursor->at = end ? end + 1 : cursor->end;
    if (end && end > line.at && end[-1] == '\r') line.end--;
    return line;
}

static bool read_header(Cursor *cursor, Image *image, bool *bottom_first, Error *error) {
    for (Cursor line = next_line(cursor); cursor_left(&line); line = next_line(cursor))
        if (cursor_take(&line, "FORMAT=") && !cursor_take(&line, "32-bit_rle_rgbe"))
            return fail(error, STATUS_USAGE, "this HDR file holds XYZ or other colours; convert it to RGB");
    Cursor line = next_line(cursor);
    if (!cursor_left(cursor)) return fail_damaged(error, "HDR", ENDS_EARLY);
    *bottom_first = cursor_take(&line, "+Y ");
    int64_t height = *bottom_first || cursor_take(&line, "-Y ") ? cursor_integer(&line) : -1;
    int64_t width = cursor_take(&line, " +X ") ? cursor_integer(&line) : -1;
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
        if (count == 0 || count > width - x) return "a run does not fit its row";
        if (cursor_left(cursor) < (repeats ? 1 : count)) return ENDS_EARLY;
        for (size_t i = 0; i < count; i++) to[4 * x++] = (uint8_t)cursor->at[repeats ? 0 : i];
        cursor->at += repeats ? 1 : count;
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
    if (cursor_left(cursor) < 4 * width) return ENDS_EARLY;
    memcpy(row, cursor->at, 4 * width);
    cursor->at += 4 * width;
    return NULL;
}

bool decode_hdr(GBytes *content, Image *image, Error *error) {
    Cursor cursor = cursor_new(content);
    bool bottom_first = false;
    if (!read_header(&cursor, image, &bottom_first, error)) return false;
    float scales[256] = {0}; // the exponent is biased by 128, and the bytes are 256ths
    for (int exponent = 1; exponent < 256; exponent++) scales[exponent] = ldexpf(1, exponent - 136);

    const size_t width = (size_t)image->width;
    g_autofree uint8_t *row = g_malloc0(4 * width);
    for (int y = 0; y < image->height; y++) {
        const char *fault = read_row(&cursor, row, width);
        if (fault) return fail_damaged(error, "HDR", fault);
        float *to = (float *)image_row(image, bottom_first ? image->height - 1 - y : y);
        for (const uint8_t *pixel = row; pixel < row + 4 * width; pixel += 4)
            for (int c = 0; c < 3; c++) *to++ = (float)pixel[c] * scales[pixel[3]];
    }
    return true;
}
