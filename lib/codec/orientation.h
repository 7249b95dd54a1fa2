// Pictures whose pixels are stored mirrored or turned.
#pragma once

#include "image/image.h"

// What comes before EXIF data in a JPEG; with the string's own zero, six bytes.
#define EXIF_LABEL "Exif\0"

// Zero is upright.
typedef struct {
    bool rows_are_columns;
    bool from_right, from_bottom; // the corner of the upright picture that the first stored pixel belongs in
} Orientation;

// The value of TIFF's and EXIF's tag. Upright if it is not valid.
Orientation orientation_from_number(size_t number);

// `exif` starts at its TIFF header. Upright if it has no valid orientation.
Orientation orientation_from_exif(const uint8_t *exif, size_t bytes);

// Replaces an image by the upright one. After a failure the image is as it was.
bool orientation_apply(Orientation orientation, Image *image, Error *error);
