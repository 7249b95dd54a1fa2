// An input once it is read.
#pragma once

#include "base/json.h"
#include "cl/memory.h"
#include "codec/analyser.h"
#include "codec/video.h"
#include "scene/scene.h"

typedef struct {
    GBytes *data; // for a pointer if any kernel takes one, else an image's texels
    Extent extent;
    Extent file_extent; // before input_shrink(); 0 for a texture, which the picture's size does not concern
    size_t count;       // X_count
    size_t data_bytes;  // which stays known after the data has gone to the device
    TexelFormat format;
    bool is_picture, is_texture, is_hashed;
    Hash hash;           // only if it is hashed
    json_t *json;        // that the elements came from, if they did and it is hashed
    VideoReader *video;  // if each frame has its own picture
    int64_t loop_length; // of a texture's video, once it is known
    Analyser *sound;     // of a texture that shows one
    SceneCamera camera;  // of a mesh
    char *warning;       // if it may not be what the kernel expects; it may have several lines
} Input;

// What the inputs of one plan share while they are read.
typedef struct {
    bool wants_hash;
    GHashTable *scenes;    // from a Setting to its Scene
    GPtrArray *side_files; // gets the paths of the files that inputs name; or NULL
} InputReading;

// Adds a line to the warning.
void input_warn(Input *input, const char *format, ...) G_GNUC_PRINTF(2, 3);

// Whether each frame has its own data.
static inline bool input_changes(const Input *input) {
    return input->video || input->sound;
}
