// Pictures in three dimensions. Failures are STATUS_USAGE and call the file `name`.
#pragma once

#include "base/extent.h"
#include "image/image.h"

typedef struct {
    int width, height, depth, channels;
    Scalar type; // one that an Image can have
    bool has_raw_integers;
    GBytes *data; // packed, with x running fastest
} Volume;

// A .npy file or Shadertoy's .bin, told by content.
bool volume_decode(GBytes *content, const char *name, Volume *volume, Error *error);

// The number of channels follows from the file's length.
bool volume_from_raw(GBytes *content, const char *name, Extent size, Scalar type, Volume *volume,
                     Error *error);

// A borrowed view.
Image volume_slice(const Volume *volume, int z);

// Accepts a zeroed volume.
void volume_clear(Volume *volume);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Volume, volume_clear)
