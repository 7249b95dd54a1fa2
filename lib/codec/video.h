// Video in and out through the ffmpeg program, spawned with no shell. SIGPIPE is ignored by the caller.
#pragma once

#include "image/image.h"

// Whether `name`, an extension or a --format in any case, is a video that can be written: mp4, webm, gif.
bool video_can_write(const char *name);

// Whether the path's extension is that of a video.
bool video_can_read(const char *path);

typedef struct VideoWriter VideoWriter;

// Starts ffmpeg, writing to `fd`: an empty regular file, or a pipe. The descriptor stays the caller's.
// Failures are STATUS_OUTPUT, call the file `name` and quote what ffmpeg said.
VideoWriter *video_writer_open(const char *format, int fd, const char *name, int width, int height,
                               double fps, Error *error);

// The frame is packed 8-bit RGB, top row first. Blocks while ffmpeg is behind.
bool video_writer_add(VideoWriter *writer, const Image *frame, Error *error);

// Waits for the file to be complete.
bool video_writer_finish(VideoWriter *writer, Error *error);

// Ends an unfinished ffmpeg. Accepts NULL.
void video_writer_free(VideoWriter *writer);

typedef struct VideoReader VideoReader;

// Failures are STATUS_USAGE.
VideoReader *video_reader_open(const char *path, Error *error);

// The frame with this number, from 0, as 8-bit RGB; past the end, the last one. It is borrowed until the next
// call. Going forward is cheap; going back decodes from the start.
bool video_reader_frame(VideoReader *reader, int64_t number, Image *frame, Error *error);

// Accepts NULL.
void video_reader_free(VideoReader *reader);
