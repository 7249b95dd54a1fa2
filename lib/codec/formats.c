// The tables of still picture formats.
#include "base/file.h"
#include "codec/decode_again.h"
#include "codec/decoder.h"
#include "codec/encoder.h"
#include "codec/other_files.h"

#define JPEG_MAX_SIDE 65500

const Format formats[] = {
    {.name = "png",
     .has_depth_16 = true,
     .has_alpha = true,
     .max_side = IMAGE_MAX_SIDE,
     .encoder = &png_encoder},
    {.name = "jpg", .alias = "jpeg", .max_side = JPEG_MAX_SIDE, .encoder = &jpeg_encoder},
    {.name = "ppm", .has_depth_16 = true, .max_side = IMAGE_MAX_SIDE, .encoder = &ppm_encoder},
    {.name = "pfm",
     .keeps_floats = true,
     .bottom_first = true,
     .max_side = IMAGE_MAX_SIDE,
     .encoder = &pfm_encoder},
    {.name = "exr",
     .keeps_floats = true,
     .has_depth_16 = true,
     .has_alpha = true,
     .max_side = IMAGE_MAX_SIDE,
     .encoder = &exr_encoder},
    {.name = "npy",
     .keeps_floats = true,
     .has_alpha = true,
     .max_side = IMAGE_MAX_SIDE,
     .encoder = &npy_encoder},
    {.name = "raw",
     .keeps_floats = true,
     .has_alpha = true,
     .max_side = IMAGE_MAX_SIDE,
     .encoder = &raw_encoder},
    {.name = NULL},
};

// A .raw file is the rows and nothing else.
const EncoderMethods raw_encoder = {.pack = encoder_pack_rows};

// How a file starts. A dot stands for any byte.
typedef struct {
    const char *start;
    size_t bytes;
    Decoder *decode;
} Magic;

#define MAGIC(start, decode)                                                                                 \
    { start, sizeof(start) - 1, decode }

static const Magic magic_numbers[] = {
    MAGIC("\x89PNG", decode_png),
    MAGIC("\xff\xd8\xff", decode_jpeg),
    MAGIC("P2", decode_ppm),
    MAGIC("P3", decode_ppm),
    MAGIC("P5", decode_ppm),
    MAGIC("P6", decode_ppm),
    MAGIC("PF", decode_pfm),
    MAGIC("Pf", decode_pfm),
    MAGIC("#?", decode_hdr),
    MAGIC("v/1\x01", decode_exr),
    MAGIC("\x93NUMPY", decode_npy),
    MAGIC("II*\0", decode_tiff),
    MAGIC("MM\0*", decode_tiff),
    MAGIC("II+\0", decode_tiff),
    MAGIC("MM\0+", decode_tiff),
    MAGIC("RIFF....WEBP", decode_webp),
    MAGIC("BM.............\0\0\0", decode_bmp), // text may start with BM, but has no zeros
};

static bool has_magic(const Cursor *file, const Magic *magic) {
    if (cursor_left(file) < magic->bytes) return false;
    for (size_t i = 0; i < magic->bytes; i++)
        if (magic->start[i] != '.' && magic->start[i] != file->at[i]) return false;
    return true;
}

const Format *format_find(const char *name) {
    for (const Format *format = formats; format->name; format++)
        if (!g_ascii_strcasecmp(name, format->name) ||
            (format->alias && !g_ascii_strcasecmp(name, format->alias)))
            return format;
    return NULL;
}

Scalar format_component_type(const Format *format, bool wants_depth_16) {
    if (format->keeps_floats) return SCALAR_F32;
    return wants_depth_16 && format->has_depth_16 ? SCALAR_U16 : SCALAR_U8;
}

static bool has_extension_in(const char *path, const char *const *extensions) {
    g_autofree char *extension = g_ascii_strdown(file_extension(path), -1);
    return g_strv_contains(extensions, extension);
}

bool decode_is_never_raw(const char *path) {
    static const char *const known[] = {"png", "jpg", "jpeg", "ppm", "pgm", "pnm", "pfm", "hdr", "exr", NULL};
    return has_extension_in(path, known);
}

bool decode_knows_extension(const char *path) {
    static const char *const others[] = {"tif", "tiff", "webp", "bmp", NULL};
    return decode_is_never_raw(path) || has_extension_in(path, others);
}

bool decode_knows_content(GBytes *content) {
    Cursor cursor = cursor_new(content);
    for (size_t i = 0; i < G_N_ELEMENTS(magic_numbers); i++)
        if (has_magic(&cursor, &magic_numbers[i])) return true;
    return false;
}

bool decode_image(GBytes *content, const char *name, Image *image, Error *error) {
    *image = (Image){0};
    return decode_image_again(content, name, image, error);
}

bool decode_image_again(GBytes *content, const char *name, Image *image, Error *error) {
    Cursor cursor = cursor_new(content);
    if (cursor_left(&cursor) == 0)
        return fail(error, STATUS_USAGE, "%s: the file is empty; copy or export it again", name);
    for (size_t i = 0; i < G_N_ELEMENTS(magic_numbers); i++) {
        if (!has_magic(&cursor, &magic_numbers[i])) continue;
        // Only this decoder is so quick that fresh pages would count.
        if (magic_numbers[i].decode != decode_jpeg) image_clear(image);
        if (magic_numbers[i].decode(content, image, error)) return true;
        image_clear(image);
        return fail_in(error, "%s", name);
    }
    explain_other_file(content, error);
    return fail_in(error, "%s", name);
}
