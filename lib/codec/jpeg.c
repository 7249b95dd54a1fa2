// JPEG through libjpeg-turbo's scanline interface. Its errors arrive by longjmp().
#include "codec/decoder.h"
#include "codec/encoder.h"
#include "codec/orientation.h"

#include <jerror.h>
#include <jpeglib.h>
#include <setjmp.h>

#define QUALITY 95
#define MAX_SCANS 500 // each scan of a progressive file visits the whole picture; real files have about ten

typedef struct {
    struct jpeg_error_mgr manager;
    jmp_buf escape;
    char message[JMSG_LENGTH_MAX];
} Trap;

G_GNUC_NORETURN static void escape_with(j_common_ptr codec, const char *message) {
    Trap *trap = (Trap *)codec->err;
    if (message)
        g_strlcpy(trap->message, message, sizeof trap->message);
    else
        trap->manager.format_message(codec, trap->message);
    longjmp(trap->escape, 1);
}

static void on_error(j_common_ptr codec) {
    escape_with(codec, NULL);
}

// Where pixels are missing, the library only warns and fills them with grey.
static void on_message(j_common_ptr codec, int level) {
    int code = codec->err->msg_code;
    if (level >= 0) return;
    if (code == JWRN_JPEG_EOF) escape_with(codec, ENDS_EARLY);
    if (code == JWRN_HIT_MARKER || code == JWRN_HUFF_BAD_CODE || code == JWRN_MUST_RESYNC)
        escape_with(codec, NULL);
}

static struct jpeg_error_mgr *set_trap(Trap *trap) {
    jpeg_std_error(&trap->manager);
    trap->manager.error_exit = on_error;
    trap->manager.emit_message = on_message;
    return &trap->manager;
}

typedef struct {
    struct jpeg_compress_struct codec;
    struct jpeg_destination_mgr destination;
    Trap trap;
    uint8_t buffer[1 << 16];
} Writer;

static void rewind_buffer(j_compress_ptr codec) {
    Writer *writer = (Writer *)codec;
    writer->destination.next_output_byte = writer->buffer;
    writer->destination.free_in_buffer = sizeof writer->buffer;
}

static boolean put_full_buffer(j_compress_ptr codec) {
    Writer *writer = (Writer *)codec;
    encoder_put(codec->client_data, writer->buffer, sizeof writer->buffer);
    rewind_buffer(codec);
    return TRUE;
}

static void put_last_buffer(j_compress_ptr codec) {
    Writer *writer = (Writer *)codec;
    encoder_put(codec->client_data, writer->buffer,
                sizeof writer->buffer - writer->destination.free_in_buffer);
}

static bool begin(Encoder *encoder, Error *error) {
    Writer *writer = encoder->state = g_new0(Writer, 1);
    j_compress_ptr codec = &writer->codec;
    codec->err = set_trap(&writer->trap);
    if (setjmp(writer->trap.escape)) return encoder_fail(encoder, writer->trap.message, error);
    jpeg_create_compress(codec);
    writer->destination = (struct jpeg_destination_mgr){.init_destination = rewind_buffer,
                                                        .empty_output_buffer = put_full_buffer,
                                                        .term_destination = put_last_buffer};
    codec->dest = &writer->destination;
    codec->client_data = encoder;
    codec->image_width = (JDIMENSION)encoder->stored.width;
    codec->image_height = (JDIMENSION)encoder->stored.height;
    codec->input_components = encoder->stored.channels;
    codec->in_color_space = encoder->stored.channels == 1 ? JCS_GRAYSCALE : JCS_RGB;
    jpeg_set_defaults(codec);
    jpeg_set_quality(codec, QUALITY, TRUE);
    codec->comp_info[0].h_samp_factor = codec->comp_info[0].v_samp_factor = 1; // colour at full resolution
    codec->optimize_coding = encoder->options->small;
    jpeg_start_compress(codec, TRUE);
    return true;
}

static void write_scanlines(j_compress_ptr codec, const Strip *strip, ptrdiff_t row_bytes) {
    for (int i = 0; i < strip->row_count; i++)
        jpeg_write_scanlines(codec, &(JSAMPROW){strip->bytes + i * row_bytes}, 1);
    if (codec->next_scanline == codec->image_height) jpeg_finish_compress(codec);
}

static bool emit(Encoder *encoder, const Strip *strip, Error *error) {
    Writer *writer = encoder->state;
    if (setjmp(writer->trap.escape)) return encoder_fail(encoder, writer->trap.message, error);
    write_scanlines(&writer->codec, strip, encoder->stored.row_bytes);
    return true;
}

static void free_writer(void *state) {
    jpeg_destroy_compress(&((Writer *)state)->codec);
    g_free(state);
}

const EncoderMethods jpeg_encoder = {
    .begin = begin, .pack = encoder_pack_rows, .emit = emit, .free_state = free_writer};

static Orientation read_orientation(j_decompress_ptr codec) {
    const size_t label = sizeof EXIF_LABEL;
    for (jpeg_saved_marker_ptr marker = codec->marker_list; marker; marker = marker->next)
        if (marker->data_length >= label && memcmp(marker->data, EXIF_LABEL, label) == 0)
            return orientation_from_exif(marker->data + label, marker->data_length - label);
    return (Orientation){0};
}

static void limit_scans(j_common_ptr codec) {
    if (((j_decompress_ptr)codec)->input_scan_number > MAX_SCANS)
        escape_with(codec, "it has more than " G_STRINGIFY(MAX_SCANS) " scans");
}

static bool read_pixels(j_decompress_ptr codec, GBytes *content, Image *image, Error *error) {
    jpeg_mem_src(codec, g_bytes_get_data(content, NULL), g_bytes_get_size(content));
    jpeg_save_markers(codec, JPEG_APP0 + 1, 0xffff);
    jpeg_read_header(codec, TRUE);
    if (codec->out_color_space != JCS_GRAYSCALE && codec->out_color_space != JCS_RGB)
        return fail(error, STATUS_USAGE, "this JPEG holds CMYK or other print colours; convert it to RGB");
    if (codec->arith_code) // such a file gives no sign of where its data ends
        return fail(error, STATUS_USAGE, "this JPEG uses arithmetic coding; save it as an ordinary JPEG");
    const int width = (int)codec->image_width;
    const int height = (int)codec->image_height;
    if (!image_new(image, width, height, SCALAR_U8, codec->num_components, error)) return false;
    // A block of 8x8 pixels takes at least one bit.
    if ((size_t)width * height / 512 > g_bytes_get_size(content))
        return fail_damaged(error, "JPEG", ENDS_EARLY);

    jpeg_start_decompress(codec);
    for (int y = 0; y < height; y++) jpeg_read_scanlines(codec, &(JSAMPROW){image_row(image, y)}, 1);
    return orientation_apply(read_orientation(codec), image, error);
}

static bool explain_error(const Trap *trap, Error *error) {
    const char *cure = "save it as an ordinary JPEG, or as a PNG";
    if (trap->manager.msg_code == JERR_BAD_PRECISION)
        return fail(error, STATUS_USAGE, "this JPEG has %d bits a sample; %s", trap->manager.msg_parm.i[0],
                    cure);
    if (trap->manager.msg_code == JERR_SOF_UNSUPPORTED)
        return fail(error, STATUS_USAGE, "this JPEG uses lossless or hierarchical coding; %s", cure);
    return fail_damaged(error, "JPEG", trap->message);
}

static bool read_trapped(j_decompress_ptr codec, GBytes *content, Image *image, Error *error) {
    Trap *trap = (Trap *)codec->err;
    if (setjmp(trap->escape)) return explain_error(trap, error);
    struct jpeg_progress_mgr progress = {.progress_monitor = limit_scans};
    jpeg_create_decompress(codec);
    codec->progress = &progress;
    bool ok = read_pixels(codec, content, image, error);
    codec->progress = NULL;
    return ok;
}

bool decode_jpeg(GBytes *content, Image *image, Error *error) {
    Trap trap;
    struct jpeg_decompress_struct codec = {.err = set_trap(&trap)};
    bool ok = read_trapped(&codec, content, image, error);
    jpeg_destroy_decompress(&codec);
    return ok;
}
