// image_convert() a row at a time, for encoders that use each row while it is still in the cache.
#pragma once

#include "image/image.h"
#include "image/samples.h"

// Read-only once made, so threads can share it.
typedef struct {
    Image from, to; // their layouts only
    Image staged;   // the layout between changing the samples' type and rearranging them
    bool makes_grey, retypes, rearranges;
    bool is_plain_copy; // a row of `from` already is a row of `to`, with nothing to look for
    int alpha_sample;   // where a staged pixel has an alpha to keep from the tone; 0 if nowhere
    ByteTone tone;
    Shuffle shuffle;
} Converter;

// A pixel has at most four samples.
void converter_init(Converter *converter, const Image *from, const Image *to, const Tone *tone);

// Converts one row. Returns its NaNs, numbered by column.
Faults converter_run(const Converter *converter, const uint8_t *from, uint8_t *to);
