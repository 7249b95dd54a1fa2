// A GIF with one palette stores only what changes between frames, but that palette is known only after the
// last frame. So a GIF is first written with a palette for each frame, while its frames are kept on disk. It
// is then encoded again, and replaced if the result is smaller and looks as good.
#pragma once

#include "image/image.h"

// As the first GIF was made.
typedef struct {
    Image shape;
    int colors;
    const char *input_options, *filters, *output_options; // for ffmpeg, with no step that concerns palettes
} GifOptions;

typedef struct OnePalette OnePalette;

OnePalette *one_palette_new(const GifOptions *options);

// If there is no room for the frame, the first GIF will stay.
void one_palette_add(OnePalette *film, const Image *frame);

// `gif` is the finished first GIF. Fails, and sets errno, only if replacing its contents does.
bool one_palette_finish(OnePalette *film, int gif);

// Accepts NULL.
void one_palette_free(OnePalette *film);
