// Any buffer or input as a picture of floats, for a live view. Each place of the buffer is a pixel, which has
// its first four numbers. The slices of a volume stand one below another, and a list is wrapped into rows.
#pragma once

#include "sink/sink.h"

#define PLACE_MAX_NUMBERS 4

typedef struct {
    size_t offset;
    Scalar scalar;
} PlaceNumber;

typedef struct {
    Image image; // of one component or of four; the caller gives it memory
    int numbers; // that count in each pixel
    Tone tone;   // that shows the whole range of bytes and shorts

    BufferView view;
    bool is_flipped;
    size_t places, place_bytes;
    PlaceNumber taken[PLACE_MAX_NUMBERS];
} BufferPicture;

bool buffer_picture_plan(const SinkContext *context, const Resource *resource, BufferPicture *picture,
                         Error *error);
bool buffer_picture_fill(BufferPicture *picture, Device *device, Error *error);
