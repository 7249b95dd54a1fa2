// What reading a video and measuring it share.
#pragma once

#include "base/error.h"

// The options that let ffmpeg or ffprobe open one file and no other. Naming the containers keeps a playlist
// in disguise from doing so.
#define VIDEO_INPUT_OPTIONS                                                                                  \
    "-protocol_whitelist", "file", "-format_whitelist", "mov,matroska,gif,avi,mpeg,mpegts,ogg,yuv4mpegpipe"

#define VIDEO_DAMAGED_CURE "; the video is cut short or damaged: copy or export it again"

// The decoder to ask ffmpeg for, if its own would drop the video's transparency; else *decoder is NULL.
bool video_find_alpha_decoder(const char *path, const char **decoder, Error *error);

// Fails if a video that has given this many frames ends too early, in the formats where ffmpeg says nothing
// of it.
bool video_check_end(const char *path, int64_t frames, Error *error);
