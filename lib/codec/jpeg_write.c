// Writes JPEG through libjpeg-turbo's scanline interface.
#include "codec/encoder.h"
#include "codec/jpeg_trap.h"

#define DEFAULT_QUALITY 95

typedef struct {
    struct jpeg_compress_struct codec;
    struct jpeg_destination_mgr destination;
    JpegTrap trap;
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
    codec->err = jpeg_trap_set(&writer->trap);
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
    jpeg_set_quality(codec, encoder->options->quality ? encoder->options->quality : DEFAULT_QUALITY, TRUE);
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
