// The first page of a TIFF.
#include "base/pages.h"
#include "codec/decoder.h"
#include "codec/orientation.h"
#include "codec/tiff_file.h"
#include "codec/tiff_samples.h"

// Most cameras' raw files are TIFFs whose first page is a preview.
static bool is_from_sensor(const TiffFile *file) {
    const uint16_t photometric = tiff_file_short(file, TIFFTAG_PHOTOMETRIC);
    const bool is_canon = cursor_left(&file->content) > 10 && !memcmp(file->content.at + 8, "CR\x02", 3);
    const uint8_t *dng_version = NULL;
    uint16_t child_count = 0;
    const uint64_t *children = NULL;
    const bool is_preview = tiff_file_long(file, TIFFTAG_SUBFILETYPE) & FILETYPE_REDUCEDIMAGE &&
                            file->call.TIFFGetField(file->tiff, TIFFTAG_SUBIFD, &child_count, &children);
    return is_canon || is_preview || photometric == PHOTOMETRIC_CFA ||
           file->call.TIFFGetField(file->tiff, TIFFTAG_DNGVERSION, &dng_version);
}

static bool check_kind(const TiffFile *file, Error *error) {
    if (is_from_sensor(file))
        return fail(error, STATUS_USAGE, "this is a camera's raw file; develop it, and export a TIFF or PNG");
    const uint16_t compression = tiff_file_short(file, TIFFTAG_COMPRESSION);
    if (!file->call.TIFFIsCODECConfigured(compression))
        return fail(error, STATUS_USAGE,
                    "this TIFF has a compression that libtiff lacks (number %d); save it with LZW or ZIP",
                    compression);
    const uint16_t photometric = tiff_file_short(file, TIFFTAG_PHOTOMETRIC);
    if (photometric == PHOTOMETRIC_SEPARATED)
        return fail(error, STATUS_USAGE, "this TIFF holds CMYK or other print colours; convert it to RGB");
    if (photometric > PHOTOMETRIC_PALETTE && photometric != PHOTOMETRIC_YCBCR)
        return fail(error, STATUS_USAGE,
                    "this TIFF holds Lab, LogLuv or other rare colours; convert it to RGB");
    if (tiff_file_short(file, TIFFTAG_SAMPLEFORMAT) > SAMPLEFORMAT_VOID)
        return fail(error, STATUS_USAGE, "this TIFF holds complex numbers; save their parts as floats");
    if (tiff_file_long(file, TIFFTAG_IMAGEDEPTH) > 1)
        return fail(error, STATUS_USAGE, "this TIFF holds a volume; save it as a .npy file");
    return image_check_size(tiff_file_long(file, TIFFTAG_IMAGEWIDTH),
                            tiff_file_long(file, TIFFTAG_IMAGELENGTH), error);
}

static bool describe_samples(const TiffFile *file, TiffSamples *samples, Error *error) {
    const uint16_t photometric = tiff_file_short(file, TIFFTAG_PHOTOMETRIC);
    const uint16_t format = tiff_file_short(file, TIFFTAG_SAMPLEFORMAT);
    *samples = (TiffSamples){.bits = tiff_file_short(file, TIFFTAG_BITSPERSAMPLE),
                             .per_pixel = tiff_file_short(file, TIFFTAG_SAMPLESPERPIXEL),
                             .is_real = format == SAMPLEFORMAT_IEEEFP,
                             .is_signed = format == SAMPLEFORMAT_INT,
                             .white_is_zero = photometric == PHOTOMETRIC_MINISWHITE};
    const int colors = photometric == PHOTOMETRIC_RGB || photometric == PHOTOMETRIC_YCBCR ? 3 : 1;
    if (samples->per_pixel > colors + 1)
        return fail(error, STATUS_USAGE,
                    "this TIFF has %d channels besides its %s; save it as RGB with at most one more, or as a "
                    ".npy file",
                    samples->per_pixel - colors, colors == 3 ? "RGB" : "grey");
    const bool lacks_palette = photometric == PHOTOMETRIC_PALETTE &&
                               !file->call.TIFFGetField(file->tiff, TIFFTAG_COLORMAP, &samples->palette[0],
                                                        &samples->palette[1], &samples->palette[2]);
    // Without this tag, grey would be read as its negative.
    const bool has_photometric = file->call.TIFFGetField(file->tiff, TIFFTAG_PHOTOMETRIC, &(uint16_t){0});
    if (!has_photometric) return fail_damaged(error, "TIFF", "it does not say what its colours are");
    return tiff_file_check(file, samples->per_pixel >= colors && samples->bits > 0 && !lacks_palette, error);
}

// A strip is a tile that is as wide as the picture.
typedef struct {
    bool is_tiled;
    int width, height;
    size_t row_bytes;
    uint8_t *samples;
} Tile;

static bool read_tile(const TiffFile *file, const TiffSamples *samples, const Tile *tile, int x, int y,
                      int plane, const Image *image, Error *error) {
    TIFF *tiff = file->tiff;
    const int rows = MIN(tile->height, image->height - y);
    const tmsize_t wanted = (tmsize_t)tile->row_bytes * (tile->is_tiled ? tile->height : rows);
    const uint16_t sample = (uint16_t)MAX(plane, 0);
    const tmsize_t bytes =
        tile->is_tiled ? file->call.TIFFReadEncodedTile(
                             tiff, file->call.TIFFComputeTile(tiff, x, y, 0, sample), tile->samples, wanted)
                       : file->call.TIFFReadEncodedStrip(tiff, file->call.TIFFComputeStrip(tiff, y, sample),
                                                         tile->samples, wanted);
    if (!tiff_file_check(file, bytes == wanted, error)) return false;
    for (int row = 0; row < rows; row++)
        tiff_samples_store(samples, tile->samples + row * tile->row_bytes, MIN(tile->width, image->width - x),
                           plane, image, image_row(image, y + row) + x * image_pixel_bytes(image));
    return true;
}

static bool read_tiles(const TiffFile *file, const TiffSamples *samples, const Image *image, Error *error) {
    const bool is_tiled = file->call.TIFFIsTiled(file->tiff);
    const int64_t width = is_tiled ? tiff_file_long(file, TIFFTAG_TILEWIDTH) : (uint32_t)image->width;
    const int64_t height = is_tiled
                               ? tiff_file_long(file, TIFFTAG_TILELENGTH)
                               : MIN(tiff_file_long(file, TIFFTAG_ROWSPERSTRIP), (uint32_t)image->height);
    if (!image_check_size(width, height, error))
        return fail_damaged(error, "TIFF", "its tiles have no valid size");
    const bool is_planar =
        samples->per_pixel > 1 && tiff_file_short(file, TIFFTAG_PLANARCONFIG) == PLANARCONFIG_SEPARATE;
    const int64_t row_bytes = (width * (is_planar ? 1 : samples->per_pixel) * samples->bits + 7) / 8;
    const tmsize_t given = (is_tiled ? file->call.TIFFTileRowSize : file->call.TIFFScanlineSize)(file->tiff);
    if (!tiff_file_check(file, given == row_bytes, error)) return false;
    g_autoptr(GBytes) room = pages_new((size_t)(row_bytes * height), error);
    if (!room) return false;
    const Tile tile = {is_tiled, (int)width, (int)height, (size_t)row_bytes, pages_data(room)};
    for (int plane = 0; plane < (is_planar ? samples->per_pixel : 1); plane++)
        for (int y = 0; y < image->height; y += tile.height)
            for (int x = 0; x < image->width; x += tile.width)
                if (!read_tile(file, samples, &tile, x, y, is_planar ? plane : -1, image, error))
                    return false;
    return true;
}

// Only libtiff's reader of whole 8-bit pictures knows YCbCr's subsampling and coefficients.
static bool read_ycbcr(const TiffFile *file, int width, int height, Image *image, Error *error) {
    if (tiff_file_short(file, TIFFTAG_BITSPERSAMPLE) != 8 ||
        tiff_file_short(file, TIFFTAG_SAMPLESPERPIXEL) != 3)
        return fail(error, STATUS_USAGE,
                    "this TIFF holds YCbCr with alpha or unusual depth; convert it to RGB");
    if (!image_new(image, width, height, SCALAR_U8, 4, error)) return false;
    // Asking for the file's own orientation leaves the rows as they are stored.
    const bool ok =
        file->call.TIFFReadRGBAImageOriented(file->tiff, width, height, (uint32_t *)image->top_row,
                                             tiff_file_short(file, TIFFTAG_ORIENTATION), true);
    image->channels = 3;
    return tiff_file_check(file, ok, error);
}

static bool has_associated_alpha(const TiffFile *file) {
    uint16_t count = 0;
    const uint16_t *kinds = NULL;
    file->call.TIFFGetField(file->tiff, TIFFTAG_EXTRASAMPLES, &count, &kinds);
    return count == 1 && kinds[0] == EXTRASAMPLE_ASSOCALPHA;
}

static bool read_page(const TiffFile *file, Image *image, Error *error) {
    const int width = (int)tiff_file_long(file, TIFFTAG_IMAGEWIDTH);
    const int height = (int)tiff_file_long(file, TIFFTAG_IMAGELENGTH);
    if (tiff_file_short(file, TIFFTAG_PHOTOMETRIC) == PHOTOMETRIC_YCBCR)
        return read_ycbcr(file, width, height, image, error);
    TiffSamples samples;
    if (!describe_samples(file, &samples, error) ||
        !tiff_samples_new_image(&samples, width, height, image, error) ||
        !read_tiles(file, &samples, image, error))
        return false;
    if (image->channels % 2 == 0 && has_associated_alpha(file)) tiff_divide_by_alpha(image);
    return true;
}

// Thumbnails and the smaller levels of a pyramid are no pages. Moves on from the first page.
static bool look_for_more_pages(const TiffFile *file, Image *image, Error *error) {
    while (!image->first_of && !file->call.TIFFLastDirectory(file->tiff)) {
        const bool is_readable = file->call.TIFFReadDirectory(file->tiff);
        if (file->ends_early) return tiff_file_check(file, false, error);
        if (!is_readable || !(tiff_file_long(file, TIFFTAG_SUBFILETYPE) & FILETYPE_REDUCEDIMAGE))
            image->first_of = "pages";
    }
    return true;
}

bool decode_tiff(GBytes *content, Image *image, Error *error) {
    g_auto(TiffFile) file = {0};
    return tiff_file_open(&file, content, error) && check_kind(&file, error) &&
           read_page(&file, image, error) &&
           orientation_apply(orientation_from_number(tiff_file_short(&file, TIFFTAG_ORIENTATION)), image,
                             error) &&
           look_for_more_pages(&file, image, error);
}
