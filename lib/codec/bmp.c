// BMP through SDL 2, which needs no start-up for this. stb_image lacks run-length coding, and both it and
// gdk-pixbuf accept a file that is cut short.
#include "codec/decoder.h"
#include "codec/library.h"

#include <SDL2/SDL_surface.h>
#include <SDL2/SDL_thread.h>

// clang-format off
#define FUNCTIONS(X) \
    X(SDL_RWFromConstMem) X(SDL_LoadBMP_RW) X(SDL_ConvertSurfaceFormat) X(SDL_FreeSurface) X(SDL_GetError) \
    X(SDL_TLSCleanup)
// clang-format on

typedef struct {
    FUNCTIONS(LIBRARY_POINTER)
} Sdl;

static const Library library = {"libSDL2-2.0.so.0", "libsdl2-2.0-0",
                                (const char *const[]){FUNCTIONS(LIBRARY_NAME) NULL}};

#define CURE "save it as a 24-bit or 32-bit BMP, or as a PNG"

#define FILE_HEADER_BYTES 14
#define OLDEST_HEADER_BYTES 12 // with 16-bit sides, and no compression

enum { PLAIN, RUNS_8, RUNS_4, MASKS };

typedef struct {
    int64_t pixels_at, pixel_bytes, width, height, bits, compression;
    bool is_top_first;
} Header;

static int64_t number_at(const Cursor *file, size_t offset, Scalar type) {
    return (int64_t)scalar_load(type, file->at + offset);
}

static bool read_header(const Cursor *file, Header *header, Error *error) {
    if (cursor_left(file) < FILE_HEADER_BYTES + OLDEST_HEADER_BYTES)
        return fail_damaged(error, "BMP", ENDS_EARLY);
    const int64_t bytes = number_at(file, FILE_HEADER_BYTES, SCALAR_U32);
    const bool is_oldest = bytes == OLDEST_HEADER_BYTES;
    if (!is_oldest && bytes != 40 && bytes != 52 && bytes != 56 && bytes != 108 && bytes != 124)
        return fail(error, STATUS_USAGE, "this BMP has the header of OS/2 2.0, or an unknown one; " CURE);
    if ((int64_t)cursor_left(file) < FILE_HEADER_BYTES + bytes) return fail_damaged(error, "BMP", ENDS_EARLY);
    *header = (Header){.pixels_at = number_at(file, 10, SCALAR_U32)};
    if (is_oldest) {
        header->width = number_at(file, 18, SCALAR_U16);
        header->height = number_at(file, 20, SCALAR_U16);
        header->bits = number_at(file, 24, SCALAR_U16);
    } else {
        header->width = number_at(file, 18, SCALAR_I32);
        header->height = llabs(number_at(file, 22, SCALAR_I32));
        header->is_top_first = number_at(file, 22, SCALAR_I32) < 0;
        header->bits = number_at(file, 28, SCALAR_U16);
        header->compression = number_at(file, 30, SCALAR_U32);
        header->pixel_bytes = number_at(file, 34, SCALAR_U32);
    }
    return true;
}

// SDL takes an unknown compression for none, and fills its memory before it looks at the file's length.
static bool check_header(const Cursor *file, Error *error) {
    Header header;
    if (!read_header(file, &header, error) || !image_check_size(header.width, header.height, error))
        return false;
    if (header.compression > MASKS)
        return fail(error, STATUS_USAGE, "this BMP holds a JPEG or PNG, or has a rare compression; " CURE);
    const int64_t bits = header.bits;
    const bool has_runs = header.compression == RUNS_8 || header.compression == RUNS_4;
    if (has_runs && bits != (header.compression == RUNS_8 ? 8 : 4))
        return fail_damaged(error, "BMP", "its compression does not fit its depth");
    if (has_runs && header.is_top_first)
        return fail_damaged(error, "BMP", "its compression does not fit its row order");
    if (bits != 1 && bits != 4 && (bits % 8 != 0 || bits == 0 || bits > 32))
        return fail(error, STATUS_USAGE, "this BMP has %d bits a pixel; " CURE, (int)bits);
    const int64_t row_bytes = (header.width * bits + 31) / 32 * 4;
    if (header.pixels_at + (has_runs ? header.pixel_bytes : row_bytes * header.height) >
        (int64_t)cursor_left(file))
        return fail_damaged(error, "BMP", ENDS_EARLY);
    if (cursor_left(file) > INT_MAX || header.width * header.height > INT_MAX / 4)
        return fail(error, STATUS_USAGE,
                    "a BMP may have at most 2 GiB, and %d pixels; save it as a PNG or TIFF", INT_MAX / 4);
    return true;
}

static bool explain_error(const Sdl *sdl, Error *error) {
    return fail(error, STATUS_USAGE, "this BMP is damaged or of a rare kind (%s); " CURE,
                sdl->SDL_GetError());
}

static bool copy_pixels(const Sdl *sdl, SDL_Surface *stored, Image *image, Error *error) {
    if (stored->format->format == SDL_PIXELFORMAT_ARGB2101010) // SDL would drop two of them
        return fail(error, STATUS_USAGE, "this BMP has 10 bits a channel; save it as a 16-bit PNG or TIFF");
    const bool has_alpha = stored->format->Amask != 0;
    if (!image_new(image, stored->w, stored->h, SCALAR_U8, has_alpha ? 4 : 3, error)) return false;
    SDL_Surface *plain =
        sdl->SDL_ConvertSurfaceFormat(stored, has_alpha ? SDL_PIXELFORMAT_RGBA32 : SDL_PIXELFORMAT_RGB24, 0);
    if (!plain) return explain_error(sdl, error);
    for (int y = 0; y < image->height; y++)
        memcpy(image_row(image, y), (uint8_t *)plain->pixels + (size_t)y * plain->pitch,
               (size_t)image->row_bytes);
    sdl->SDL_FreeSurface(plain);
    return true;
}

bool decode_bmp(GBytes *content, Image *image, Error *error) {
    const Cursor file = cursor_new(content);
    Sdl sdl;
    if (!check_header(&file, error) || !library_load(&library, "BMP", &sdl, error)) return false;
    SDL_Surface *stored = sdl.SDL_LoadBMP_RW(sdl.SDL_RWFromConstMem(file.at, (int)cursor_left(&file)), true);
    const bool ok = stored ? copy_pixels(&sdl, stored, image, error) : explain_error(&sdl, error);
    sdl.SDL_FreeSurface(stored);
    sdl.SDL_TLSCleanup(); // frees this thread's last message
    return ok;
}
