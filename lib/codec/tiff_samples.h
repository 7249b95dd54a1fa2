// Turns the samples of a TIFF, as libtiff unpacks them, into an image's components.
#pragma once

#include "image/image.h"

typedef struct {
    int bits;      // of one sample
    int per_pixel; // with alpha, which is last
    bool is_real, is_signed;
    bool white_is_zero;
    const uint16_t *palette[3]; // red, green and blue for each value of the first sample; or NULL

    // Set by tiff_samples_new_image().
    Scalar type;       // of a sample, unless it is a level
    int white;         // of levels, which are unsigned and have up to 16 bits; 0 for other numbers
    int palette_shift; // drops the bits of an entry that are only padding
} TiffSamples;

// Makes an image that holds such samples without loss, or refuses them.
bool tiff_samples_new_image(TiffSamples *samples, int width, int height, Image *image, Error *error);

// Stores `count` pixels at `to`, a pixel of the image. `from` has only sample number `plane` of each, or all
// samples if that is -1.
void tiff_samples_store(const TiffSamples *samples, const uint8_t *from, size_t count, int plane,
                        const Image *image, uint8_t *to);

// Makes associated alpha straight. Floats stay as they are, as an EXR's do.
void tiff_divide_by_alpha(const Image *image);
