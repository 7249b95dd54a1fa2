// Video in and out through the ffmpeg program, spawned with no shell. SIGPIPE is ignored by the caller.
#pragma once

#include "image/image.h"

typedef struct {
    const char *name;
    double max_fps; // a faster film drops frames; 0 for no limit
    int max_side;
    bool needs_even_size;
    // For ffmpeg:
    const char *filters, *alpha_filters; // the latter is NULL if the format has no transparency
    const char *options, *file_options, *pipe_options;
} VideoFormat;

// Ends with an entry whose name is NULL.
extern const VideoFormat video_formats[];

// The format that can be written under this extension or --format, in any case; else NULL.
const VideoFormat *video_format_find(const char *name);

// Whether the path's extension is that of a video.
bool video_can_read(const char *path);

typedef struct VideoWriter VideoWriter;

// Starts ffmpeg, writing to `fd` after whatever that holds. The descriptor stays the caller's. `shape` gives
// the width, the height, and 3 channels or, if the format has transparency, 4.
// Failures are STATUS_OUTPUT, call the file `name` and quote what ffmpeg said.
VideoWriter *video_writer_open(const VideoFormat *format, int fd, const char *name, Image shape, double fps,
                               Error *error);

// The frame has that shape in packed bytes, top row first. Blocks while ffmpeg is behind.
bool video_writer_add(VideoWriter *writer, const Image *frame, Error *error);

// Waits for the file to be complete.
bool video_writer_finish(VideoWriter *writer, Error *error);

// Ends an unfinished ffmpeg. Accepts NULL.
void video_writer_free(VideoWriter *writer);

typedef struct VideoReader VideoReader;

// Failures, here and below, are STATUS_USAGE.
VideoReader *video_reader_open(const char *path, Error *error);

// The frame with this number, from 0, as 8-bit RGBA in square pixels; past the end, the last one. It is
// borrowed until the next call. Going forward is cheap; going back decodes from the start.
bool video_reader_frame(VideoReader *reader, int64_t number, Image *frame, Error *error);

// How many frames there are, if one past the end was asked for; else 0.
int64_t video_reader_length_if_passed(const VideoReader *reader);

// Accepts NULL.
void video_reader_free(VideoReader *reader);

typedef struct {
    int64_t frames;
    double fps;     // at which those frames last as long as the video does
    bool is_uneven; // some of its frames last longer than others
} VideoLength;

// Decodes the whole video, since no header can be trusted with the count.
bool video_measure(const char *path, VideoLength *length, Error *error);
