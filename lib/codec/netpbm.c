// PPM, PGM and PFM, which share one form of header.
#include "codec/decoder.h"
#include "codec/encoder.h"

#include <math.h>

static void put_header(Encoder *encoder, const char *magic, int last_number) {
    g_autofree char *header =
        g_strdup_printf("%s\n%d %d\n%d%s\n", magic, encoder->stored.width, encoder->stored.height,
                        last_number, last_number < 0 ? ".0" : "");
    encoder_put(encoder, header, strlen(header));
}

static bool begin_ppm(Encoder *encoder, Error *error G_GNUC_UNUSED) {
    Image *stored = &encoder->stored;
    *stored = image_view(NULL, stored->width, stored->height, stored->type, 3);
    encoder->big_endian = true;
    put_header(encoder, "P6", (int)scalars[stored->type].highest);
    return true;
}

static bool begin_pfm(Encoder *encoder, Error *error G_GNUC_UNUSED) {
    put_header(encoder, encoder->stored.channels == 1 ? "Pf" : "PF", -1); // negative means little-endian
    return true;
}

const EncoderMethods ppm_encoder = {.begin = begin_ppm, .pack = encoder_pack_rows};
const EncoderMethods pfm_encoder = {.begin = begin_pfm, .pack = encoder_pack_rows};

static void skip_comment(Cursor *cursor) {
    if (!cursor_take(cursor, "#")) return;
    while (cursor->at < cursor->end && *cursor->at != '\n' && *cursor->at != '\r') cursor->at++;
}

static void skip_blanks(Cursor *cursor) {
    for (skip_comment(cursor); cursor->at < cursor->end && g_ascii_isspace(*cursor->at); skip_comment(cursor))
        cursor->at++;
}

static int64_t next_integer(Cursor *cursor) {
    skip_blanks(cursor);
    return cursor_integer(cursor);
}

typedef struct {
    char kind; // the magic number's second character
    int width, height, channels;
    size_t components;
} Header;

static bool read_header(Cursor *cursor, const char *format, Header *header, Error *error) {
    if (cursor_left(cursor) < 2) return fail_damaged(error, format, ENDS_EARLY);
    char kind = cursor->at[1];
    cursor->at += 2;
    int64_t width = next_integer(cursor);
    int64_t height = next_integer(cursor);
    if (width < 0 || height < 0) return fail_damaged(error, format, "its header has no width and height");
    if (!image_check_size(width, height, error)) return false;
    int channels = kind == '3' || kind == '6' || kind == 'F' ? 3 : 1;
    *header = (Header){kind, (int)width, (int)height, channels, (size_t)(width * height * channels)};
    return true;
}

// One white space character ends the header. A CR LF counts as one where the file's size says so.
static bool start_pixels(Cursor *cursor, size_t bytes) {
    skip_comment(cursor);
    if (cursor_left(cursor) == bytes + 2 && cursor_take(cursor, "\r\n")) return true;
    return cursor_left(cursor) > bytes && g_ascii_isspace(*cursor->at++);
}

static void view_content(GBytes *content, const Cursor *cursor, Header header, Scalar type, Image *image) {
    *image = image_view((void *)cursor->at, header.width, header.height, type, header.channels);
    image->storage = g_bytes_ref(content);
}

static int64_t next_binary(Cursor *cursor, int64_t maxval) {
    int value = (uint8_t)*cursor->at++;
    return maxval > UINT8_MAX ? value << 8 | (uint8_t)*cursor->at++ : value;
}

bool decode_ppm(GBytes *content, Image *image, Error *error) {
    Cursor cursor = cursor_new(content);
    Cursor magic = cursor;
    const char *format = cursor_take(&magic, "P2") || cursor_take(&magic, "P5") ? "PGM" : "PPM";
    Header header;
    if (!read_header(&cursor, format, &header, error)) return false;
    const bool is_plain = header.kind < '4';
    const int64_t maxval = next_integer(&cursor);
    if (maxval < 1 || maxval > UINT16_MAX)
        return fail_damaged(error, format, "its maxval is not from 1 to 65535");
    if (is_plain ? cursor_left(&cursor) / 2 < header.components
                 : !start_pixels(&cursor, header.components * (maxval > UINT8_MAX ? 2 : 1)))
        return fail_damaged(error, format, ENDS_EARLY);
    if (!is_plain && maxval == UINT8_MAX) {
        view_content(content, &cursor, header, SCALAR_U8, image);
        return true;
    }

    // Floats hold any other maxval's fractions without rounding them to a level.
    Scalar type = maxval == UINT16_MAX ? SCALAR_U16 : SCALAR_F32;
    if (maxval == UINT8_MAX) type = SCALAR_U8;
    if (!image_new(image, header.width, header.height, type, header.channels, error)) return false;
    if (type == SCALAR_F32) image->maxval = (int)maxval;
    for (size_t i = 0; i < header.components; i++) {
        int64_t value = is_plain ? next_integer(&cursor) : next_binary(&cursor, maxval);
        if (value < 0)
            return fail_damaged(error, format, cursor_left(&cursor) ? "a sample is no number" : ENDS_EARLY);
        if (value > maxval) return fail_damaged(error, format, "a sample is above its maxval");
        if (type == SCALAR_U8) image->top_row[i] = (uint8_t)value;
        if (type == SCALAR_U16) ((uint16_t *)image->top_row)[i] = (uint16_t)value;
        if (type == SCALAR_F32) ((float *)image->top_row)[i] = (float)value / (float)maxval;
    }
    return true;
}

bool decode_pfm(GBytes *content, Image *image, Error *error) {
    Cursor cursor = cursor_new(content);
    Header header;
    if (!read_header(&cursor, "PFM", &header, error)) return false;
    double scale = 0; // its sign is the byte order, and its size only a unit
    skip_blanks(&cursor);
    if (!cursor_real(&cursor, &scale) || !isnormal(scale))
        return fail_damaged(error, "PFM", "its header has no scale");
    if (!start_pixels(&cursor, header.components * sizeof(float)))
        return fail_damaged(error, "PFM", ENDS_EARLY);

    if (scale < 0 && (uintptr_t)cursor.at % sizeof(float) == 0) {
        view_content(content, &cursor, header, SCALAR_F32, image);
    } else {
        if (!image_new(image, header.width, header.height, SCALAR_F32, header.channels, error)) return false;
        uint32_t *components = memcpy(image->top_row, cursor.at, header.components * sizeof(float));
        for (size_t i = 0; scale > 0 && i < header.components; i++)
            components[i] = GUINT32_FROM_BE(components[i]);
    }
    GBytes *storage = image->storage;
    *image = image_flipped(image);
    image->storage = storage;
    return true;
}
