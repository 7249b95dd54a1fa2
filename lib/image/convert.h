// Turns pixels into another type or layout.
#pragma once

#include "image/components.h"
#include "image/image.h"

// Copies between two images of one size, on `threads` threads (0: all cores; small jobs use one).
// To an integer type: colour goes through `tone` (NULL: none; alpha never does), then is clamped to 0..1 and
// rounded to nearest, and NaN becomes 0. To floats: values are kept as they are, NaN too, and `tone` is
// unused. Grey spreads to RGB, RGB becomes grey by Rec. 709 luma, a missing alpha is 1, and components of
// `to` beyond its channels become 0. NaNs are added to *nans, which may be NULL.
void image_convert(const Image *from, const Image *to, const Tone *tone, int threads, Faults *nans);

// The linear light that an sRGB value from 0 to 1 stands for.
float srgb_to_linear(float value);

// Decodes sRGB colour to linear light, in place. The image holds floats.
void image_linearize(const Image *image);

// image_convert() a row at a time, for encoders that use each row while it is still in the cache. Read-only
// once made, so threads can share it.
typedef struct {
    Image from, to; // their layouts only
    Image staged;   // the layout between changing the components' type and rearranging them
    bool makes_grey, retypes, rearranges;
    bool is_plain_copy;  // a row of `from` already is a row of `to`, with nothing to look for
    int alpha_component; // where a staged pixel has an alpha to keep from the tone; 0 if nowhere
    ByteTone tone;
    Shuffle shuffle;
} Converter;

// A pixel has at most four components.
void converter_init(Converter *converter, const Image *from, const Image *to, const Tone *tone);

// Converts one row. Returns its NaNs, numbered by column.
Faults converter_run(const Converter *converter, const uint8_t *from, uint8_t *to);
