// How a pointer of some type holds a picture.
#pragma once

#include "options/picture.h"
#include "plan/signature.h"

typedef struct {
    Scalar type;
    int channels;         // that reach the file: 1, 3 or 4
    int pixel_components; // from one pixel to the next
    bool bgr;
    double white; // 0 for the type's usual one
} PixelLayout;

// `layout` is a Layout or 0. Integers wider than 16 bits that are not RGBA bytes hold 0..255.
bool pixel_layout_of(const Type *element, int layout, bool alpha, PixelLayout *pixels, Error *error);

// The same for the output, with what --layout, --alpha and --out say.
bool pixel_layout_of_output(const Type *element, const PictureOptions *options, PixelLayout *pixels,
                            Error *error);

static inline size_t pixel_bytes(PixelLayout pixels) {
    return (size_t)pixels.pixel_components * scalars[pixels.type].bytes;
}

// The component that stands for white.
double pixel_white(PixelLayout pixels);

// Whether an Image can be a view of such pixels.
static inline bool pixel_layout_is_plain(PixelLayout pixels) {
    return pixels.white == 0 &&
           (pixels.type == SCALAR_U8 || pixels.type == SCALAR_U16 || pixels.type == SCALAR_F32);
}
