// The video that a job reads, which lends a film its length, its rate and its sound.
#pragma once

#include "base/cache.h"
#include "options/picture.h"

// The path of the first input that is a video, for g_free(); NULL if there is none.
char *first_video_input(const PictureOptions *picture);

// Whether the file is one of the inputs, and a video.
bool is_video_input(const PictureOptions *picture, const char *path);

// Where the cache keeps the answer to a question about the file as it is now.
Hash video_cache_key(const char *path, const char *question);
