// Reads an input into the very bytes that its argument needs.
#pragma once

#include "cl/memory.h"
#include "codec/video.h"
#include "plan/plan.h"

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

// Of a video this reads the first frame. Failures name the setting.
bool input_load(const Plan *plan, const Resource *resource, bool wants_hash, Input *input, Error *error);

// Replaces the data of a video by that of this frame.
bool input_seek(const Plan *plan, const Resource *resource, int frame, Input *input, Error *error);

// Keeps the nearest element for each place of a smaller width and height, also in a video's later frames.
bool input_shrink(Input *input, Extent extent, Error *error);

// Accepts a zeroed input.
void input_clear(Input *input);
