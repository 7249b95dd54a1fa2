// Reads JPEG through libjpeg-turbo's scanline interface.
#include "codec/decoder.h"
#include "codec/jpeg_trap.h"
#include "codec/orientation.h"

#include <jerror.h>

#define MAX_SCANS 500 // each scan of a progressive file visits the whole picture; real files have about ten

static Orientation read_orientation(j_decompress_ptr codec) {
    const size_t label = sizeof EXIF_LABEL;
    for (jpeg_saved_marker_ptr marker = codec->marker_list; marker; marker = marker->next)
        if (marker->data_length >= label && memcmp(marker->data, EXIF_LABEL, label) == 0)
            return orientation_from_exif(marker->data + label, marker->data_length - label);
    return (Orientation){0};
}

static void limit_scans(j_common_ptr codec) {
    if (((j_decompress_ptr)codec)->input_scan_number > MAX_SCANS)
        jpeg_trap_escape(codec, "it has more than " G_STRINGIFY(MAX_SCANS) " scans");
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
    if (!image_renew(image, width, height, SCALAR_U8, codec->num_components, error)) return false;
    // A block of 8x8 pixels takes at least one bit.
    if ((size_t)width * height / 512 > g_bytes_get_size(content))
        return fail_damaged(error, "JPEG", ENDS_EARLY);

    jpeg_start_decompress(codec);
    for (int y = 0; y < height; y++) jpeg_read_scanlines(codec, &(JSAMPROW){image_row(image, y)}, 1);
    return orientation_apply(read_orientation(codec), image, error);
}

static bool explain_error(const JpegTrap *trap, Error *error) {
    const char *cure = "save it as an ordinary JPEG, or as a PNG";
    if (trap->manager.msg_code == JERR_BAD_PRECISION)
        return fail(error, STATUS_USAGE, "this JPEG has %d bits a sample; %s", trap->manager.msg_parm.i[0],
                    cure);
    if (trap->manager.msg_code == JERR_SOF_UNSUPPORTED)
        return fail(error, STATUS_USAGE, "this JPEG uses lossless or hierarchical coding; %s", cure);
    return fail_damaged(error, "JPEG", trap->message);
}

static bool read_trapped(j_decompress_ptr codec, GBytes *content, Image *image, Error *error) {
    JpegTrap *trap = (JpegTrap *)codec->err;
    if (setjmp(trap->escape)) return explain_error(trap, error);
    struct jpeg_progress_mgr progress = {.progress_monitor = limit_scans};
    jpeg_create_decompress(codec);
    codec->progress = &progress;
    bool ok = read_pixels(codec, content, image, error);
    codec->progress = NULL;
    return ok;
}

bool decode_jpeg(GBytes *content, Image *image, Error *error) {
    JpegTrap trap;
    struct jpeg_decompress_struct codec = {.err = jpeg_trap_set(&trap)};
    bool ok = read_trapped(&codec, content, image, error);
    jpeg_destroy_decompress(&codec);
    return ok;
}
