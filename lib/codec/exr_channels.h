// Which channels of an EXR file are the picture.
#pragma once

#include "base/error.h"

#include <openexr.h>

typedef struct {
    int part;
    int count;      // 1 to 4, in the order of an Image's channels
    int indices[4]; // into the part's list of channels
    bool has_integers, has_halves;
} ExrChannels;

// Fails, naming the layers or channels, where the choice would be a guess.
bool exr_choose_channels(exr_const_context_t context, ExrChannels *chosen, Error *error);
