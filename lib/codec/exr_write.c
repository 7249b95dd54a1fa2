// OpenEXR: floats or halves in ZIP blocks. Strips are compressed here, on all cores; the library frames them.
#include "codec/deflate.h"
#include "codec/encoder.h"
#include "image/half.h"

#include <errno.h>
#include <fcntl.h>
#include <openexr.h>
#include <string.h>

typedef struct {
    exr_context_t context;
    // The table of blocks comes first in the file but is known last, so a pipe gets a copy of a temporary
    // file.
    FILE *spool;
    FILE *file; // the stream or the spool
    off_t start;
    int write_errno;
} Writer;

static void ignore_message(exr_const_context_t context G_GNUC_UNUSED, exr_result_t code G_GNUC_UNUSED,
                           const char *message G_GNUC_UNUSED) {}

static int64_t write_at(exr_const_context_t context G_GNUC_UNUSED, void *data, const void *bytes,
                        uint64_t size, uint64_t offset, exr_stream_error_func_ptr_t report G_GNUC_UNUSED) {
    Writer *writer = data;
    if (!writer->file) return -1;
    off_t position = writer->start + (off_t)offset;
    bool is_there = ftello(writer->file) == position || fseeko(writer->file, position, SEEK_SET) == 0;
    if (is_there && fwrite(bytes, 1, size, writer->file) == size) return (int64_t)size;
    writer->write_errno = errno;
    return -1;
}

static bool check(const Encoder *encoder, exr_result_t result, Error *error) {
    const Writer *writer = encoder->state;
    if (result == EXR_ERR_SUCCESS) return true;
    return encoder_fail(
        encoder,
        writer->write_errno ? g_strerror(writer->write_errno) : exr_get_default_error_message(result), error);
}

static exr_result_t write_header(Writer *writer, const Image *stored, bool has_halves) {
    static const char *const names[] = {"R", "G", "B", "A"};
    exr_context_initializer_t setup = EXR_DEFAULT_CONTEXT_INITIALIZER;
    setup.error_handler_fn = ignore_message;
    setup.write_fn = write_at;
    setup.user_data = writer;
    int part = 0;
    exr_result_t result = exr_start_write(&writer->context, "output", EXR_WRITE_FILE_DIRECTLY, &setup);
    if (!result) result = exr_add_part(writer->context, NULL, EXR_STORAGE_SCANLINE, &part);
    if (!result)
        result = exr_initialize_required_attr_simple(writer->context, part, stored->width, stored->height,
                                                     EXR_COMPRESSION_ZIP);
    for (int c = 0; !result && c < stored->channels; c++)
        result = exr_add_channel(writer->context, part, stored->channels == 1 ? "Y" : names[c],
                                 has_halves ? EXR_PIXEL_HALF : EXR_PIXEL_FLOAT, EXR_PERCEPTUALLY_LOGARITHMIC,
                                 1, 1);
    return result ? result : exr_write_header(writer->context);
}

static bool begin(Encoder *encoder, Error *error) {
    const size_t strip_bytes = EXR_STRIP_ROWS * (size_t)encoder->stored.row_bytes;
    encoder->strip_rows = EXR_STRIP_ROWS;
    encoder->packed_bytes = deflate_bound(strip_bytes);
    encoder->scratch_bytes = deflate_scratch_bytes() + 2 * strip_bytes;

    Writer *writer = encoder->state = g_new0(Writer, 1);
    writer->file = encoder->stream;
    writer->start = ftello(encoder->stream);
    // A stream in memory has no descriptor, and so counts as appending.
    if (writer->start < 0 || fcntl(fileno(encoder->stream), F_GETFL) & O_APPEND) {
        writer->file = writer->spool = tmpfile();
        writer->start = 0;
    }
    if (!writer->file) return encoder_fail(encoder, "no temporary file could be made in /tmp", error);
    return check(encoder, write_header(writer, &encoder->stored, encoder->options->depth_16), error);
}

static size_t plain_bytes(const Encoder *encoder, int rows) {
    return (size_t)rows * encoder->stored.row_bytes / (encoder->options->depth_16 ? 2 : 1);
}

// A block holds each row's channels one after another, in alphabetical order: the reverse of ours.
static void separate_channels(const Encoder *encoder, Strip *strip, void *to, uint8_t *buffer) {
    const int channels = encoder->stored.channels;
    const int width = encoder->stored.width;
    float *floats = to;
    uint16_t *halves = to;
    for (int y = strip->first_row; y < strip->first_row + strip->row_count; y++) {
        const float *row = (const float *)encoder_row(encoder, strip, y, buffer);
        for (int c = channels - 1; c >= 0; c--) {
            if (encoder->options->depth_16)
                for (int x = 0; x < width; x++) *halves++ = half_of(row[x * channels + c]);
            else
                for (int x = 0; x < width; x++) *floats++ = row[x * channels + c];
        }
    }
}

// What ZIP deflates: the even bytes, then the odd ones, each as 128 plus its difference from the one before.
static void predict(const uint8_t *from, size_t size, uint8_t *to) {
    uint8_t before = 128;
    for (size_t parity = 0; parity < 2; parity++) {
        for (size_t i = parity; i < size; i += 2) {
            *to++ = (uint8_t)(from[i] - before + 128);
            before = from[i];
        }
    }
}

static void pack(const Encoder *encoder, Strip *strip, void *scratch) {
    const size_t size = plain_bytes(encoder, strip->row_count);
    uint8_t *plain = (uint8_t *)scratch + deflate_scratch_bytes();
    uint8_t *predicted = plain + (size_t)strip->row_count * encoder->stored.row_bytes;
    separate_channels(encoder, strip, plain, predicted);
    predict(plain, size, predicted);

    DeflateInput input = {predicted, size, encoder->options->depth_16 ? 1 : 2};
    memcpy(strip->bytes, DEFLATE_HEAD, DEFLATE_HEAD_BYTES);
    strip->size = DEFLATE_HEAD_BYTES;
    strip->size += deflate_piece(input, encoder->options->small, strip->bytes + strip->size, scratch);
    deflate_tail(deflate_checksum(input), strip->bytes + strip->size);
    strip->size += DEFLATE_TAIL_BYTES;
    if (strip->size < size) return;
    memcpy(strip->bytes, plain, size); // readers take a block of the full size as uncompressed
    strip->size = size;
}

static bool emit(Encoder *encoder, const Strip *strip, Error *error) {
    const Writer *writer = encoder->state;
    return check(encoder,
                 exr_write_scanline_chunk(writer->context, 0, strip->first_row, strip->bytes, strip->size),
                 error);
}

static bool emit_coded(Encoder *encoder, uint8_t *bytes, const CodedStrip *strips, size_t count,
                       Error *error) {
    int first_row = encoder->rows_taken;
    for (const CodedStrip *coded = strips; coded < strips + count; coded++) {
        const Strip strip = {.first_row = first_row, .bytes = bytes, .size = coded->size};
        if (strip.size < plain_bytes(encoder, coded->row_count))
            deflate_tail(coded->checksum, bytes + strip.size - DEFLATE_TAIL_BYTES);
        if (!emit(encoder, &strip, error)) return false;
        first_row += coded->row_count;
        bytes += strip.size;
    }
    return true;
}

static bool end(Encoder *encoder, Error *error) {
    Writer *writer = encoder->state;
    if (!check(encoder, exr_finish(&writer->context), error)) return false;
    if (fseeko(writer->file, 0, writer->spool ? SEEK_SET : SEEK_END) != 0)
        return encoder_fail(encoder, g_strerror(errno), error);
    char block[1 << 16];
    while (writer->spool && !feof(writer->spool)) {
        encoder_put(encoder, block, fread(block, 1, sizeof block, writer->spool));
        if (ferror(writer->spool)) return encoder_fail(encoder, g_strerror(errno), error);
    }
    return true;
}

static void free_writer(void *state) {
    Writer *writer = state;
    writer->file = NULL;
    exr_finish(&writer->context);
    if (writer->spool) (void)fclose(writer->spool);
    g_free(writer);
}

const EncoderMethods exr_encoder = {.begin = begin,
                                    .pack = pack,
                                    .emit = emit,
                                    .emit_coded = emit_coded,
                                    .end = end,
                                    .free_state = free_writer};
