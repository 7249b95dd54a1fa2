// WebP through libwebp. A still picture is an animation of one frame.
#include "codec/decoder.h"
#include "codec/orientation.h"

#include <webp/decode.h>
#include <webp/demux.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(WebPDemuxer, WebPDemuxDelete)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(WebPIterator, WebPDemuxReleaseIterator)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(WebPChunkIterator, WebPDemuxReleaseChunkIterator)

static Orientation read_orientation(const WebPDemuxer *file) {
    g_auto(WebPChunkIterator) exif = {0};
    if (!WebPDemuxGetChunk(file, "EXIF", 1, &exif)) return (Orientation){0};
    // Some programs keep the label that the data has in a JPEG.
    const WebPData data = exif.chunk;
    const bool has_label =
        data.size >= sizeof EXIF_LABEL && !memcmp(data.bytes, EXIF_LABEL, sizeof EXIF_LABEL);
    const size_t skipped = has_label ? sizeof EXIF_LABEL : 0;
    return orientation_from_exif(data.bytes + skipped, data.size - skipped);
}

static bool read_first_frame(const WebPDemuxer *file, Image *image, Error *error) {
    g_auto(WebPIterator) frame = {0};
    if (!WebPDemuxGetFrame(file, 1, &frame)) return fail_damaged(error, "WebP", "it has no picture");
    const int width = (int)WebPDemuxGetI(file, WEBP_FF_CANVAS_WIDTH);
    const int height = (int)WebPDemuxGetI(file, WEBP_FF_CANVAS_HEIGHT);
    // What a frame does not cover is transparent.
    const bool has_alpha = frame.has_alpha || frame.width < width || frame.height < height;
    if (!image_new(image, width, height, SCALAR_U8, has_alpha ? 4 : 3, error)) return false;
    uint8_t *corner = image_row(image, frame.y_offset) + frame.x_offset * image_pixel_bytes(image);
    const size_t room = (size_t)(image_row(image, height) - corner);
    if (!(has_alpha ? WebPDecodeRGBAInto : WebPDecodeRGBInto)(frame.fragment.bytes, frame.fragment.size,
                                                              corner, room, (int)image->row_bytes))
        return fail_damaged(error, "WebP", "its pixels cannot be decoded");
    if (frame.num_frames > 1) image->first_of = "frames";
    return true;
}

bool decode_webp(GBytes *content, Image *image, Error *error) {
    WebPData data = {0};
    data.bytes = g_bytes_get_data(content, &data.size);
    WebPDemuxState state = WEBP_DEMUX_PARSE_ERROR;
    g_autoptr(WebPDemuxer) file = WebPDemuxPartial(&data, &state);
    if (state == WEBP_DEMUX_PARSE_ERROR) return fail_damaged(error, "WebP", "its chunks are not valid");
    if (state != WEBP_DEMUX_DONE) return fail_damaged(error, "WebP", ENDS_EARLY);
    return read_first_frame(file, image, error) && orientation_apply(read_orientation(file), image, error);
}
