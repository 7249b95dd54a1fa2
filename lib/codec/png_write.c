// Each strip is converted, filtered, deflated and framed as one IDAT chunk while it is in the cache.
#include "codec/deflate.h"
#include "codec/encoder.h"
#include "codec/recipe.h"

#include <isa-l/crc.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

#define CHUNK_HEAD_BYTES 8
#define CHUNK_FRAME_BYTES 12
#define SMALL_STRIP_BYTES (8 << 20) // zlib starts afresh in each strip, which a flat picture notices

typedef enum { FILTER_NONE, FILTER_SUB, FILTER_UP, FILTER_AVERAGE, FILTER_PAETH, FILTER_COUNT } Filter;

typedef uint8_t Bytes __attribute__((vector_size(16), aligned(1), may_alias));

static void store_be32(uint8_t *to, uint32_t value) {
    value = GUINT32_TO_BE(value);
    memcpy(to, &value, sizeof value);
}

// Puts the length and type before the data, and the CRC after it. Returns the whole size.
static size_t frame_chunk(uint8_t *chunk, const char type[4], size_t size) {
    store_be32(chunk, (uint32_t)size);
    memcpy(chunk + 4, type, 4);
    store_be32(chunk + CHUNK_HEAD_BYTES + size, crc32_gzip_refl(0, chunk + 4, size + 4));
    return size + CHUNK_FRAME_BYTES;
}

static void put_chunk(Encoder *encoder, const char type[4], const void *data, size_t size) {
    g_autofree uint8_t *chunk = g_malloc(size + CHUNK_FRAME_BYTES);
    memcpy(chunk + CHUNK_HEAD_BYTES, data, size);
    encoder_put(encoder, chunk, frame_chunk(chunk, type, size));
}

static bool put_recipe(Encoder *encoder, const char *recipe, Error *error) {
    // The keyword; compressed, by deflate; no language; no translated keyword.
    static const char head[] = RECIPE_KEYWORD "\0\1\0\0";
    size_t length = strlen(recipe);
    if (length > RECIPE_MAX_BYTES)
        return fail(error, STATUS_OUTPUT, "%s: the source and settings exceed %d MiB; leave out --embed",
                    encoder->name, RECIPE_MAX_BYTES >> 20);
    uLongf size = compressBound(length);
    g_autofree uint8_t *data = g_malloc(sizeof head + size);
    memcpy(data, head, sizeof head);
    if (compress(data + sizeof head, &size, (const uint8_t *)recipe, length) != Z_OK)
        return encoder_fail(encoder, "out of memory", error);
    put_chunk(encoder, "iTXt", data, sizeof head + size);
    return true;
}

static size_t filtered_bytes(const Encoder *encoder, int rows) {
    return (size_t)rows * (encoder->stored.row_bytes + 1);
}

static bool begin(Encoder *encoder, Error *error) {
    static const uint8_t color_types[] = {[1] = 0, [2] = 4, [3] = 2, [4] = 6};
    const Image *stored = &encoder->stored;
    if (encoder->options->small) encoder->strip_rows = (int)(SMALL_STRIP_BYTES / stored->row_bytes) + 1;
    encoder->big_endian = true;
    size_t strip_bytes = filtered_bytes(encoder, encoder->strip_rows);
    encoder->packed_bytes = deflate_bound(strip_bytes) + CHUNK_FRAME_BYTES;
    encoder->scratch_bytes = deflate_scratch_bytes() + 2 * stored->row_bytes + strip_bytes;
    encoder->state = g_memdup2(&(uLong){1}, sizeof(uLong)); // the Adler-32 so far

    uint8_t header[13] = {[8] = stored->type == SCALAR_U16 ? 16 : 8, [9] = color_types[stored->channels]};
    store_be32(header, (uint32_t)stored->width);
    store_be32(header + 4, (uint32_t)stored->height);
    encoder_put(encoder, "\x89PNG\r\n\x1a\n", 8);
    put_chunk(encoder, "IHDR", header, sizeof header);
    if (encoder->options->tone.curve != TONE_NONE) put_chunk(encoder, "sRGB", "", 1); // perceptual intent
    return !encoder->options->recipe || put_recipe(encoder, encoder->options->recipe, error);
}

static void subtract(const uint8_t *row, const uint8_t *guess, size_t size, uint8_t *to) {
    size_t i = 0;
    for (; i + sizeof(Bytes) <= size; i += sizeof(Bytes))
        *(Bytes *)(to + i) = *(const Bytes *)(row + i) - *(const Bytes *)(guess + i);
    for (; i < size; i++) to[i] = row[i] - guess[i];
}

static int paeth(int left, int up, int corner) {
    int from_left = abs(up - corner);
    int from_up = abs(left - corner);
    int from_corner = abs(left + up - 2 * corner);
    if (from_left <= from_up && from_left <= from_corner) return left;
    return from_up <= from_corner ? up : corner;
}

typedef struct {
    const uint8_t *row, *above; // `above` is NULL for the top row, where Sub stands in for the later filters
    size_t size, pixel;
} Rows;

static void apply_filter(Filter filter, Rows rows, uint8_t *to) {
    const uint8_t *row = rows.row;
    const uint8_t *above = rows.above;
    if (!above && filter > FILTER_SUB) filter = FILTER_SUB;
    *to++ = (uint8_t)filter;
    switch (filter) {
    case FILTER_NONE: memcpy(to, row, rows.size); break;
    case FILTER_SUB:
        memcpy(to, row, rows.pixel);
        subtract(row + rows.pixel, row, rows.size - rows.pixel, to + rows.pixel);
        break;
    case FILTER_UP: subtract(row, above, rows.size, to); break;
    default:
        for (size_t i = 0; i < rows.size; i++) {
            int left = i < rows.pixel ? 0 : row[i - rows.pixel];
            int corner = i < rows.pixel ? 0 : above[i - rows.pixel];
            to[i] = (uint8_t)(row[i] - (filter == FILTER_PAETH ? paeth(left, above[i], corner)
                                                               : (left + above[i]) / 2));
        }
    }
}

// The PNG specification's advice (12.8): the least sum of absolute differences. Overwrites `trial`.
static Filter best_filter(Rows rows, uint8_t *trial) {
    Filter best = FILTER_NONE;
    size_t least = SIZE_MAX;
    for (Filter filter = 0; filter < FILTER_COUNT; filter++) {
        apply_filter(filter, rows, trial);
        size_t sum = 0;
        for (size_t i = 1; i <= rows.size; i++) sum += (size_t)abs((int8_t)trial[i]);
        if (sum >= least) continue;
        least = sum;
        best = filter;
    }
    return best;
}

static bool is_last(const Encoder *encoder, const Strip *strip) {
    return strip->first_row + strip->row_count == encoder->stored.height;
}

static void pack(const Encoder *encoder, Strip *strip, void *scratch) {
    const bool small = encoder->options->small;
    Rows rows = {.size = (size_t)encoder->stored.row_bytes, .pixel = image_pixel_bytes(&encoder->stored)};
    uint8_t *two_rows = (uint8_t *)scratch + deflate_scratch_bytes();
    uint8_t *filtered = two_rows + 2 * rows.size;
    for (int y = MAX(strip->first_row - 1, 0); y < strip->first_row + strip->row_count; y++) {
        rows.above = rows.row;
        rows.row = encoder_row(encoder, strip, y, two_rows + y % 2 * rows.size);
        if (y < strip->first_row) continue;
        uint8_t *to = filtered + filtered_bytes(encoder, y - strip->first_row);
        apply_filter(small ? best_filter(rows, to) : FILTER_UP, rows, to);
    }

    DeflateInput input = {filtered, filtered_bytes(encoder, strip->row_count), rows.pixel};
    uint8_t *data = strip->bytes + CHUNK_HEAD_BYTES;
    size_t size = strip->first_row == 0 ? DEFLATE_HEAD_BYTES : 0;
    memcpy(data, DEFLATE_HEAD, size);
    size += deflate_piece(input, small, data + size, scratch);
    strip->checksum = deflate_checksum(input);
    strip->size = is_last(encoder, strip) ? size : frame_chunk(strip->bytes, "IDAT", size);
}

// The last strip is framed only now, as its chunk ends with the checksum of them all.
static bool emit(Encoder *encoder, const Strip *strip, Error *error G_GNUC_UNUSED) {
    uLong *checksum = encoder->state;
    *checksum =
        adler32_combine(*checksum, strip->checksum, (z_off_t)filtered_bytes(encoder, strip->row_count));
    if (!is_last(encoder, strip)) {
        encoder_put(encoder, strip->bytes, strip->size);
        return true;
    }
    deflate_tail((uint32_t)*checksum, strip->bytes + CHUNK_HEAD_BYTES + strip->size);
    encoder_put(encoder, strip->bytes, frame_chunk(strip->bytes, "IDAT", strip->size + DEFLATE_TAIL_BYTES));
    put_chunk(encoder, "IEND", "", 0);
    return true;
}

// The stream's head and tail get chunks of their own.
static bool emit_coded(Encoder *encoder, uint8_t *bytes, const CodedStrip *strips, size_t count,
                       Error *error G_GNUC_UNUSED) {
    uLong *checksum = encoder->state;
    size_t size = 0;
    int end_row = encoder->rows_taken;
    for (const CodedStrip *strip = strips; strip < strips + count; strip++) {
        *checksum =
            adler32_combine(*checksum, strip->checksum, (z_off_t)filtered_bytes(encoder, strip->row_count));
        size += strip->size;
        end_row += strip->row_count;
    }
    if (encoder->rows_taken == 0) put_chunk(encoder, "IDAT", DEFLATE_HEAD, DEFLATE_HEAD_BYTES);
    encoder_put(encoder, bytes, size);
    if (end_row < encoder->stored.height) return true;
    uint8_t tail[DEFLATE_TAIL_BYTES];
    deflate_tail((uint32_t)*checksum, tail);
    put_chunk(encoder, "IDAT", tail, sizeof tail);
    put_chunk(encoder, "IEND", "", 0);
    return true;
}

const EncoderMethods png_encoder = {
    .begin = begin, .pack = pack, .emit = emit, .emit_coded = emit_coded, .free_state = g_free};
