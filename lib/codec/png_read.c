// PNG through libpng. Its errors arrive by longjmp().
#include "codec/decoder.h"
#include "codec/orientation.h"
#include "codec/recipe.h"

#include <png.h>

#define BEST_DEFLATE_RATIO 1032

typedef struct {
    png_structp png;
    png_infop info;
    Cursor cursor;
    Error *error;
} Reader;

static void on_error(png_structp png, const char *message) {
    Reader *reader = png_get_error_ptr(png);
    (void)fail_damaged(reader->error, "PNG", message);
    png_longjmp(png, 1);
}

static void ignore_warning(png_structp png G_GNUC_UNUSED, const char *message G_GNUC_UNUSED) {}

static void read_bytes(png_structp png, png_bytep to, size_t size) {
    Cursor *cursor = png_get_io_ptr(png);
    if (cursor_left(cursor) < size) png_error(png, ENDS_EARLY);
    memcpy(to, cursor->at, size);
    cursor->at += size;
}

typedef bool ReadStep(Reader *reader, void *result);

static bool run_trapped(Reader *reader, ReadStep *step, void *result) {
    if (setjmp(png_jmpbuf(reader->png))) return false;
    png_set_read_fn(reader->png, &reader->cursor, read_bytes);
    png_set_user_limits(reader->png, PNG_UINT_31_MAX, PNG_UINT_31_MAX); // ours come with a better message
    // All but the chunks that hold pixels are skipped unread.
    png_set_keep_unknown_chunks(reader->png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
    return step(reader, result);
}

static bool read_png(GBytes *content, ReadStep *step, void *result, Error *error) {
    Reader reader = {.cursor = cursor_new(content), .error = error};
    reader.png = png_create_read_struct(PNG_LIBPNG_VER_STRING, &reader, on_error, ignore_warning);
    reader.info = png_create_info_struct(reader.png);
    bool ok = reader.info ? run_trapped(&reader, step, result) : fail(error, STATUS_USAGE, "out of memory");
    png_destroy_read_struct(&reader.png, &reader.info, NULL);
    return ok;
}

static bool read_pixels(Reader *reader, void *result) {
    Image *image = result;
    png_structp png = reader->png;
    png_infop info = reader->info;
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_AS_DEFAULT, (png_const_bytep) "eXIf", 1);
    png_read_info(png, info);
    const int width = (int)png_get_image_width(png, info);
    const int height = (int)png_get_image_height(png, info);
    if (!image_check_size(width, height, reader->error)) return false;
    if (png_get_rowbytes(png, info) * height / BEST_DEFLATE_RATIO > cursor_left(&reader->cursor))
        png_error(png, ENDS_EARLY);

    png_set_expand(png); // palettes, depths below 8 and tRNS
    png_set_swap(png);
    const int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    Scalar type = png_get_bit_depth(png, info) == 16 ? SCALAR_U16 : SCALAR_U8;
    if (!image_new(image, width, height, type, png_get_channels(png, info), reader->error)) return false;
    for (int pass = 0; pass < passes; pass++)
        for (int y = 0; y < height; y++) png_read_row(png, image_row(image, y), NULL);
    png_read_end(png, info); // eXIf may follow the pixels

    png_uint_32 exif_bytes = 0;
    png_bytep exif = NULL;
    if (!png_get_eXIf_1(png, info, &exif_bytes, &exif)) return true;
    return orientation_apply(orientation_from_exif(exif, exif_bytes), image, reader->error);
}

bool decode_png(GBytes *content, Image *image, Error *error) {
    return read_png(content, read_pixels, image, error);
}

static bool read_recipe(Reader *reader, void *result) {
    png_set_keep_unknown_chunks(reader->png, PNG_HANDLE_CHUNK_AS_DEFAULT, (png_const_bytep) "iTXt", 1);
    png_set_chunk_malloc_max(reader->png, RECIPE_MAX_BYTES + 1024); // it counts the keyword too
    png_set_chunk_cache_max(reader->png, 16);
    png_set_crc_action(reader->png, PNG_CRC_DEFAULT, PNG_CRC_ERROR_QUIT);
    png_read_info(reader->png, reader->info);
    png_textp texts = NULL;
    int count = png_get_text(reader->png, reader->info, &texts, NULL);
    for (int i = 0; i < count; i++) {
        if (!g_str_equal(texts[i].key, RECIPE_KEYWORD)) continue;
        *(char **)result = g_strdup(texts[i].text);
        return true;
    }
    return fail(reader->error, STATUS_USAGE,
                "this PNG holds no recipe; use one rendered with --embed, as it was before any editing");
}

char *decode_recipe(GBytes *content, const char *name, Error *error) {
    Cursor cursor = cursor_new(content);
    char *recipe = NULL;
    if (!cursor_take(&cursor, "\x89PNG"))
        error_set(error, STATUS_USAGE, "%s: not a PNG file; use one rendered with --embed", name);
    else if (!read_png(content, read_recipe, &recipe, error))
        error_prefix(error, "%s", name);
    return recipe;
}
