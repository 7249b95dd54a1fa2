// OpenEXR: the data window of the first part, at full resolution, decoded on all cores.
#include "base/parallel.h"
#include "codec/decoder.h"

#include <openexr.h>
#include <stdatomic.h>

typedef struct {
    Cursor file;
    exr_context_t context;
    const Image *image;
    const char *channel_names[4];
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

static bool has_channel(const exr_attr_chlist_t *list, const char *name) {
    for (int i = 0; i < list->num_channels; i++)
        if (g_str_equal(list->entries[i].name.str, name)) return true;
    return false;
}

// Returns how many, or 0.
static int choose_channels(Reader *reader, Error *error) {
    const exr_attr_chlist_t *list = NULL;
    if (!check(exr_get_channels(reader->context, 0, &list), error)) return 0;
    exr_compression_t compression = EXR_COMPRESSION_NONE;
    exr_get_compression(reader->context, 0, &compression);
    // B44 leaves other types uncompressed, and OpenEXR 3.1 reads those wrongly.
    for (int i = 0; i < list->num_channels; i++)
        if ((compression == EXR_COMPRESSION_B44 || compression == EXR_COMPRESSION_B44A) &&
            list->entries[i].pixel_type != EXR_PIXEL_HALF)
            return fail(error, STATUS_USAGE,
                        "this EXR file has B44 compression on 32-bit channels; save it with ZIP or PIZ");
    bool is_whole = true;
    for (int i = 0; i < list->num_channels; i++)
        is_whole &= list->entries[i].x_sampling == 1 && list->entries[i].y_sampling == 1;
    const char **names = reader->channel_names;
    int count = 0;
    if (has_channel(list, "R") && has_channel(list, "G") && has_channel(list, "B")) {
        names[count++] = "R";
        names[count++] = "G";
        names[count++] = "B";
    } else if (has_channel(list, "Y") && !has_channel(list, "RY")) {
        names[count++] = "Y";
    }
    if (count && has_channel(list, "A")) names[count++] = "A";
    if (list->num_channels == 1 && !count) names[count++] = list->entries[0].name.str; // a depth map, say
    if (count && is_whole) return count;
    error_set(error, STATUS_USAGE, "this EXR file has the channels");
    for (int i = 0; i < MIN(list->num_channels, 8); i++) {
        g_autofree char *name = g_strescape(list->entries[i].name.str, NULL);
        error_append(error, " %s", name);
    }
    error_append(error, "; save it as one layer of R, G and B, or Y, at full resolution");
    return 0;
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
                if (g_str_equal(channel->channel_name, reader->channel_names[c]))
                    unpack_channel(reader, channel, from, row + c);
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
    const int column = (int)(index % reader->blocks_across);
    const int row = (int)(index / reader->blocks_across);
    const int x = column * reader->block_width;
    const int y = row * reader->block_height;
    exr_chunk_info_t block = {0};
    exr_decode_pipeline_t pipeline = EXR_DECODE_PIPELINE_INITIALIZER;
    exr_result_t result = reader->is_tiled
                              ? exr_read_tile_chunk_info(reader->context, 0, column, row, 0, 0, &block)
                              : exr_read_scanline_chunk_info(reader->context, 0, reader->top + y, &block);
    if (!result && !is_sound(reader, &block, x, y)) result = EXR_ERR_BAD_CHUNK_LEADER;
    if (!result) result = exr_decoding_initialize(reader->context, 0, &block, &pipeline);
    if (!result) result = exr_decoding_choose_default_routines(reader->context, 0, &pipeline);
    if (!result) result = exr_decoding_run(reader->context, 0, &pipeline);
    if (!result) unpack_block(reader, &pipeline, x, y);
    exr_decoding_destroy(reader->context, &pipeline);
    if (result) reader->result = result;
}

static bool read_pixels(Reader *reader, Image *image, Error *error) {
    exr_storage_t storage = EXR_STORAGE_SCANLINE;
    exr_attr_box2i_t window;
    if (!check(exr_get_storage(reader->context, 0, &storage), error) ||
        !check(exr_get_data_window(reader->context, 0, &window), error))
        return false;
    if (storage != EXR_STORAGE_SCANLINE && storage != EXR_STORAGE_TILED)
        return fail(error, STATUS_USAGE, "this EXR file holds deep pixels; flatten it");
    const int64_t width = (int64_t)window.max.x - window.min.x + 1;
    const int64_t height = (int64_t)window.max.y - window.min.y + 1;
    const int channels = choose_channels(reader, error);
    if (!channels || !image_check_size(width, height, error) ||
        !image_new(image, (int)width, (int)height, SCALAR_F32, channels, error))
        return false;

    reader->image = image;
    reader->top = window.min.y;
    reader->is_tiled = storage == EXR_STORAGE_TILED;
    reader->block_width = image->width;
    if (!check(reader->is_tiled
                   ? exr_get_tile_sizes(reader->context, 0, 0, 0, &reader->block_width, &reader->block_height)
                   : exr_get_scanlines_per_chunk(reader->context, 0, &reader->block_height),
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
    bool ok =
        check(exr_start_read(&reader.context, "input", &setup), error) && read_pixels(&reader, image, error);
    exr_finish(&reader.context);
    return ok;
}
