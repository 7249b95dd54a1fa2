// OpenEXR: the data window of one layer, at full resolution, decoded on all cores.
#include "base/parallel.h"
#include "codec/decoder.h"
#include "codec/exr_channels.h"

#include <openexr.h>
#include <stdatomic.h>

// OpenEXR 3.4 added these.
enum { COMPRESSION_HTJ2K_256 = 10, COMPRESSION_HTJ2K_32 = 11 };

typedef struct {
    Cursor file;
    exr_context_t context;
    const Image *image;
    ExrChannels channels;
    const float *halves; // the value of each 16-bit float
    int top;             // of the data window
    bool is_tiled;
    int block_width, block_height, blocks_across;
    _Atomic exr_result_t result;
} Reader;

static void ignore_message(exr_const_context_t context G_GNUC_UNUSED, exr_result_t code G_GNUC_UNUSED,
                           const char *message G_GNUC_UNUSED) {}

static int64_t file_size(exr_const_context_t context G_GNUC_UNUSED, void *data) {
    return (int64_t)cursor_left(&((Reader *)data)->file);
}

static int64_t read_at(exr_const_context_t context G_GNUC_UNUSED, void *data, void *to, uint64_t size,
                       uint64_t offset, exr_stream_error_func_ptr_t report G_GNUC_UNUSED) {
    const Cursor *file = &((Reader *)data)->file;
    offset = MIN(offset, cursor_left(file));
    size = MIN(size, cursor_left(file) - offset);
    memcpy(to, file->at + offset, size);
    return (int64_t)size;
}

static bool check(exr_result_t result, Error *error) {
    if (result == EXR_ERR_FEATURE_NOT_IMPLEMENTED)
        return fail(error, STATUS_USAGE,
                    "the installed OpenEXR library cannot read this compression (DWA); save the file with "
                    "ZIP or PIZ");
    return result == EXR_ERR_SUCCESS || fail_damaged(error, "EXR", exr_get_default_error_message(result));
}

// Steps over a string and its zero, or to the end.
static void skip_string(Cursor *cursor) {
    const char *zero = memchr(cursor->at, 0, cursor_left(cursor));
    cursor->at = zero ? zero + 1 : cursor->end;
}

// The number in a part's header, or -1. After the magic number and the version, each part has attributes,
// which are a name, a type, a size and a value, and then a zero.
static int stored_compression(Cursor file, int wanted_part) {
    file.at += MIN(cursor_left(&file), 2 * sizeof(uint32_t));
    for (int part = 0; part <= wanted_part && cursor_left(&file);) {
        if (*file.at == 0) {
            file.at++;
            part++;
            continue;
        }
        const char *name = file.at;
        skip_string(&file);
        skip_string(&file);
        if (cursor_left(&file) <= sizeof(uint32_t)) break;
        const size_t size = (size_t)scalar_load(SCALAR_U32, file.at);
        file.at += sizeof(uint32_t);
        if (part == wanted_part && g_str_equal(name, "compression")) return (uint8_t)*file.at;
        file.at += MIN(cursor_left(&file), size);
    }
    return -1;
}

// The library takes a compression that it does not know for ZIP, and then finds the file damaged.
static bool check_compression(const Reader *reader, int part, Error *error) {
    const int number = stored_compression(reader->file, part);
    if (number < EXR_COMPRESSION_LAST_TYPE) return true;
    const bool is_htj2k = number == COMPRESSION_HTJ2K_256 || number == COMPRESSION_HTJ2K_32;
    return fail(error, STATUS_USAGE,
                "its compression (%snumber %d) is newer than the installed OpenEXR library; save the file "
                "with ZIP or PIZ",
                is_htj2k ? "HTJ2K, " : "", number);
}

static void unpack_channel(const Reader *reader, const exr_coding_channel_info_t *channel,
                           const uint8_t *from, float *to) {
    for (int x = 0; x < channel->width;
         x++, from += channel->bytes_per_element, to += reader->image->channels) {
        if (channel->data_type == EXR_PIXEL_HALF) *to = reader->halves[from[0] | from[1] << 8];
        if (channel->data_type == EXR_PIXEL_FLOAT) memcpy(to, from, sizeof *to);
        if (channel->data_type == EXR_PIXEL_UINT) *to = (float)scalar_load(SCALAR_U32, from);
    }
}

// Each row of a block holds its channels one after another. OpenEXR 3.1's own unpacking mixes up half RGBA.
static void unpack_block(const Reader *reader, const exr_decode_pipeline_t *pipeline, int left, int top) {
    const Image *image = reader->image;
    const uint8_t *from = pipeline->unpacked_buffer;
    for (int y = top; y < top + pipeline->chunk.height; y++) {
        float *row = (float *)(image_row(image, y) + left * image_pixel_bytes(image));
        for (int i = 0; i < pipeline->channel_count; i++) {
            const exr_coding_channel_info_t *channel = &pipeline->channels[i];
            for (int c = 0; c < image->channels; c++)
                if (reader->channels.indices[c] == i) unpack_channel(reader, channel, from, row + c);
            from += (size_t)channel->width * channel->bytes_per_element;
        }
    }
}

static bool is_sound(const Reader *reader, const exr_chunk_info_t *block, int left, int top) {
    return block->width == MIN(reader->block_width, reader->image->width - left) &&
           block->height == MIN(reader->block_height, reader->image->height - top) &&
           block->packed_size > 0 &&
           (block->compression != EXR_COMPRESSION_NONE || block->packed_size == block->unpacked_size);
}

static void read_block(void *context, size_t index, int thread G_GNUC_UNUSED) {
    Reader *reader = context;
    if (reader->result) return;
    const int part = reader->channels.part;
    const int column = (int)(index % reader->blocks_across);
    const int row = (int)(index / reader->blocks_across);
    const int x = column * reader->block_width;
    const int y = row * reader->block_height;
    exr_chunk_info_t block = {0};
    exr_decode_pipeline_t pipeline = EXR_DECODE_PIPELINE_INITIALIZER;
    exr_result_t result = reader->is_tiled
                              ? exr_read_tile_chunk_info(reader->context, part, column, row, 0, 0, &block)
                              : exr_read_scanline_chunk_info(reader->context, part, reader->top + y, &block);
    if (!result && !is_sound(reader, &block, x, y)) result = EXR_ERR_BAD_CHUNK_LEADER;
    if (!result) result = exr_decoding_initialize(reader->context, part, &block, &pipeline);
    if (!result) result = exr_decoding_choose_default_routines(reader->context, part, &pipeline);
    // A block that would not shrink is stored as it is, but OpenEXR 3.1 expands it even so if the file is
    // B44.
    if (block.packed_size == block.unpacked_size) pipeline.decompress_fn = NULL;
    if (!result) result = exr_decoding_run(reader->context, part, &pipeline);
    if (!result) unpack_block(reader, &pipeline, x, y);
    exr_decoding_destroy(reader->context, &pipeline);
    if (result) reader->result = result;
}

static bool read_pixels(Reader *reader, Image *image, Error *error) {
    if (!exr_choose_channels(reader->context, &reader->channels, error)) return false;
    const int part = reader->channels.part;
    if (!check_compression(reader, part, error)) return false;
    exr_storage_t storage = EXR_STORAGE_SCANLINE;
    exr_attr_box2i_t window;
    if (!check(exr_get_storage(reader->context, part, &storage), error) ||
        !check(exr_get_data_window(reader->context, part, &window), error))
        return false;
    if (storage != EXR_STORAGE_SCANLINE && storage != EXR_STORAGE_TILED)
        return fail(error, STATUS_USAGE, "this EXR file holds deep pixels; flatten it");
    const int64_t width = (int64_t)window.max.x - window.min.x + 1;
    const int64_t height = (int64_t)window.max.y - window.min.y + 1;
    if (!image_check_size(width, height, error) ||
        !image_new(image, (int)width, (int)height, SCALAR_F32, reader->channels.count, error))
        return false;
    image->has_raw_integers = reader->channels.has_integers;
    image->has_halves = reader->channels.has_halves;

    reader->image = image;
    reader->top = window.min.y;
    reader->is_tiled = storage == EXR_STORAGE_TILED;
    reader->block_width = image->width;
    if (!check(reader->is_tiled ? exr_get_tile_sizes(reader->context, part, 0, 0, &reader->block_width,
                                                     &reader->block_height)
                                : exr_get_scanlines_per_chunk(reader->context, part, &reader->block_height),
               error))
        return false;
    if (MIN(reader->block_width, reader->block_height) < 1) return check(EXR_ERR_INVALID_ATTR, error);
    reader->blocks_across = (image->width - 1) / reader->block_width + 1;
    const size_t blocks = (size_t)reader->blocks_across * ((image->height - 1) / reader->block_height + 1);
    if (blocks > cursor_left(&reader->file) / sizeof(uint64_t)) return fail_damaged(error, "EXR", ENDS_EARLY);
    g_autofree float *halves = g_new(float, UINT16_MAX + 1);
    for (int i = 0; i <= UINT16_MAX; i++)
        halves[i] = (float)scalar_load(SCALAR_F16, &(uint16_t){(uint16_t)i});
    reader->halves = halves;
    parallel_for(blocks, 0, read_block, reader);
    return check(reader->result, error);
}

bool decode_exr(GBytes *content, Image *image, Error *error) {
    Reader reader = {.file = cursor_new(content)};
    exr_context_initializer_t setup = EXR_DEFAULT_CONTEXT_INITIALIZER;
    setup.error_handler_fn = ignore_message;
    setup.read_fn = read_at;
    setup.size_fn = file_size;
    setup.user_data = &reader;
    const exr_result_t result = exr_start_read(&reader.context, "input", &setup);
    const bool ok = result == EXR_ERR_SUCCESS ? read_pixels(&reader, image, error)
                                              : check_compression(&reader, 0, error) && check(result, error);
    exr_finish(&reader.context);
    return ok;
}
