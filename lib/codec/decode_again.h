// Decoding one picture after another, without asking the system for fresh memory each time.
#pragma once

#include "codec/codec.h"

// Like decode_image(), but the image may hold the storage of an earlier picture, which nothing else uses any
// more.
bool decode_image_again(GBytes *content, const char *name, Image *image, Error *error);
