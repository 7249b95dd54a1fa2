#include "codec/tiff_file.h"

#include "codec/decoder.h"

// Version 4.5, the first with this name, brought the handlers that belong to one file.
static const Library library = {"libtiff.so.6", "libtiff6",
                                (const char *const[]){TIFF_FUNCTIONS(LIBRARY_NAME) NULL}};

static tmsize_t read_bytes(thandle_t handle, void *to, tmsize_t wanted) {
    TiffFile *file = handle;
    const size_t start = MIN(file->position, cursor_left(&file->content));
    const size_t bytes = MIN((size_t)wanted, cursor_left(&file->content) - start);
    memcpy(to, file->content.at + start, bytes);
    file->position += bytes;
    // libtiff only warns of a tag that it cannot read, even of the palette.
    if (bytes < (size_t)wanted) file->ends_early = true;
    return (tmsize_t)bytes;
}

static tmsize_t write_nothing(thandle_t handle G_GNUC_UNUSED, void *from G_GNUC_UNUSED,
                              tmsize_t bytes G_GNUC_UNUSED) {
    return -1;
}

static toff_t get_size(thandle_t handle) {
    return cursor_left(&((TiffFile *)handle)->content);
}

static toff_t seek(thandle_t handle, toff_t offset, int whence) {
    TiffFile *file = handle;
    if (whence == SEEK_CUR) offset += file->position;
    if (whence == SEEK_END) offset += get_size(handle);
    return file->position = offset;
}

static int close_nothing(thandle_t handle G_GNUC_UNUSED) {
    return 0;
}

// Returning 1 keeps the message from the handler that prints it.
G_GNUC_PRINTF(4, 0)
static int on_error(TIFF *tiff G_GNUC_UNUSED, void *handle, const char *module G_GNUC_UNUSED,
                    const char *format, va_list arguments) {
    TiffFile *file = handle;
    if (!file->problem[0]) g_vsnprintf(file->problem, sizeof file->problem, format, arguments);
    return 1;
}

// Where pixels are missing, the decoders of JPEG and fax data only warn.
G_GNUC_PRINTF(4, 0)
static int on_warning(TIFF *tiff, void *handle, const char *module, const char *format, va_list arguments) {
    const bool loses_pixels = module && (g_str_equal(module, "JPEGLib") || g_str_has_prefix(module, "Fax"));
    return loses_pixels ? on_error(tiff, handle, module, format, arguments) : 1;
}

bool tiff_file_open(TiffFile *file, GBytes *content, Error *error) {
    if (!library_load(&library, "TIFF", &file->call, error)) return false;
    file->content = cursor_new(content);
    TIFFOpenOptions *options = file->call.TIFFOpenOptionsAlloc();
    if (!options) return fail(error, STATUS_USAGE, "out of memory");
    file->call.TIFFOpenOptionsSetErrorHandlerExtR(options, on_error, file);
    file->call.TIFFOpenOptionsSetWarningHandlerExtR(options, on_warning, file);
    file->tiff = file->call.TIFFClientOpenExt("TIFF", "rm", file, read_bytes, write_nothing, seek,
                                              close_nothing, get_size, NULL, NULL, options);
    file->call.TIFFOpenOptionsFree(options);
    if (file->tiff) file->problem[0] = 0; // it was about a tag that the picture does not need
    return tiff_file_check(file, file->tiff != NULL, error);
}

bool tiff_file_check(const TiffFile *file, bool succeeded, Error *error) {
    if (file->ends_early) return fail_damaged(error, "TIFF", ENDS_EARLY);
    if (file->problem[0]) return fail_damaged(error, "TIFF", file->problem);
    return succeeded || fail_damaged(error, "TIFF", "its tags do not fit its data");
}

uint16_t tiff_file_short(const TiffFile *file, uint32_t tag) {
    uint16_t value = 0;
    file->call.TIFFGetFieldDefaulted(file->tiff, tag, &value);
    return value;
}

uint32_t tiff_file_long(const TiffFile *file, uint32_t tag) {
    uint32_t value = 0;
    file->call.TIFFGetFieldDefaulted(file->tiff, tag, &value);
    return value;
}

void tiff_file_close(TiffFile *file) {
    if (file->tiff) file->call.TIFFClose(file->tiff);
    file->tiff = NULL;
}
