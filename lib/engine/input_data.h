// An input once it is read.
#pragma once

#include "base/json.h"
#include "cl/memory.h"
#include "codec/video.h"

typedef struct {
    GBytes *data; // for a pointer if any kernel takes one, else an image's texels
    Extent extent;
    Extent file_extent; // before input_shrink()
    size_t count;       // X_count
    size_t data_bytes;  // which stays known after the data has gone to the device
    TexelFormat format;
    bool is_picture, is_hashed;
    Hash hash;          // only if it is hashed
    json_t *json;       // that the elements came from, if they did and it is hashed
    VideoReader *video; // if each frame has its own picture
    char *warning;      // if it may not be what the kernel expects
} Input;
