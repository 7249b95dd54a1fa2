// Pixels in host memory, in any of the layouts that kernels and files use, and conversion between them.
#pragma once

#include "base/error.h"
#include "base/scalar.h"
#include "image/tone.h"

#include <stdint.h>

// Kernels index pixels with an int.
#define IMAGE_MAX_SIDE 1000000
#define IMAGE_MAX_PIXELS 2000000000

// Integer components stand for 0..1. Alpha is straight, not premultiplied.
typedef struct {
    int width, height;
    Scalar type;          // SCALAR_U8, SCALAR_U16 or SCALAR_F32, in host byte order
    int channels;         // 1 grey, 2 grey and alpha, 3 RGB, 4 RGBA
    int pixel_components; // from one pixel to the next; `channels` to 4
    bool bgr;             // red and blue are swapped in memory
    ptrdiff_t row_bytes;  // from one row to the row below; negative if the bottom row is stored first
    uint8_t *top_row;
    GBytes *storage; // what keeps the pixels alive; NULL if they are borrowed

    // Set by a decoder whose floats were integers in the file.
    int maxval;            // what they were divided by, or 0
    bool has_raw_integers; // they were kept as they are, as the file names no white
    bool has_halves;       // they were half floats in the file

    const char *first_of; // "pages" or "frames", set by a decoder if the file has more than this one
} Image;

// Pixels with a NaN in a channel that was converted.
typedef struct {
    uint64_t count;
    uint64_t first; // y * width + x, the lowest; meaningless while count is 0
} Faults;

// A packed, top-first view of borrowed memory.
Image image_view(void *pixels, int width, int height, Scalar type, int channels);

// Whether a size is within the limits above.
bool image_check_size(int64_t width, int64_t height, Error *error);

// A packed, zeroed image in page-aligned storage of its own. Checks the limits above.
bool image_new(Image *image, int width, int height, Scalar type, int channels, Error *error);

// The same, but not zeroed, in the storage that the image holds already if that is large enough.
bool image_renew(Image *image, int width, int height, Scalar type, int channels, Error *error);

// Accepts a zeroed image.
void image_clear(Image *image);

// Borrowed views: some of the rows, and the picture upside down.
Image image_rows(const Image *image, int first_row, int row_count);
Image image_flipped(const Image *image);

static inline uint8_t *image_row(const Image *image, int y) {
    return image->top_row + y * image->row_bytes;
}

// The channels that are not alpha: 1 or 3.
static inline int image_colors(const Image *image) {
    return image->channels < 3 ? 1 : 3;
}

static inline size_t image_pixel_bytes(const Image *image) {
    return (size_t)image->pixel_components * scalars[image->type].bytes;
}

// The integer that stood for white in the file; 0 if it held floats or raw integers.
static inline int image_stored_white(const Image *image) {
    return image->type == SCALAR_F32 ? image->maxval : (int)scalars[image->type].highest;
}

// Adds `more`, whose pixel numbers start at `first_pixel`, to *total.
void faults_add(Faults *total, Faults more, uint64_t first_pixel);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Image, image_clear)
