// A texture as <runcl/texture.h> reads it: a header, the texels, and the smaller levels.
#pragma once

#include "image/image.h"

// Kernels index texels with an int.
#define TEXTURE_MAX_TEXELS (1 << 30)

typedef struct {
    int width, height, depth, faces;
    int filter, wrap; // as the library's RC_ constants
    bool has_levels;
    bool has_floats; // or else bytes; a texel is always RGBA
    GBytes *data;
} Texture;

// Makes the data, all zeros but for the header, from the other fields.
bool texture_allocate(Texture *texture, Error *error);

// A view of one face, or of one slice of a volume, with the row of v = 0 first.
Image texture_layer(const Texture *texture, int layer);

// Fills the smaller levels, if it has any, from the layers.
void texture_make_levels(const Texture *texture);

// Accepts a zeroed texture.
void texture_clear(Texture *texture);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Texture, texture_clear)
