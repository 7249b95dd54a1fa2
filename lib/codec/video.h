// Video in and out through the ffmpeg program, spawned with no shell. SIGPIPE is ignored by the caller.
#pragma once

#include "base/hash.h"
#include "codec/sound.h"
#include "image/image.h"

typedef struct {
    const char *name;
    double max_fps; // a faster film drops frames; 0 for no limit
    int max_side;
    bool needs_even_size;
    bool has_palette; // its quality is the number of colours
    double crf,
        crf_a_step; // otherwise it is ffmpeg's constant rate factor: by default, and for one step less
    // For ffmpeg:
    const char *filters, *alpha_filters; // the latter is NULL if the format has no transparency
    const char *options, *file_options, *pipe_options;
    const char *sound_options, *pipe_sound_options; // NULL if the format has no sound
} VideoFormat;

// Ends with an entry whose name is NULL.
extern const VideoFormat video_formats[];

// The format that can be written under this extension or --format, in any case; else NULL.
const VideoFormat *video_format_find(const char *name);

// Whether the path's extension is that of a video.
bool video_can_read(const char *path);

typedef struct VideoWriter VideoWriter;

typedef struct {
    Image shape; // the width, the height, and 3 channels or, if the format has transparency, 4
    double fps;
    int quality;    // from 1 to 100; 0 for the default
    Sound sound;    // only for a format that has sound
    bool takes_yuv; // the frames come converted; not for a format with a palette
} VideoOptions;

// The width or height of a video of pictures with this one.
int video_side(const VideoFormat *format, int side);

// The size of a converted frame: the planes of yuv420p, or of yuva420p for four channels.
size_t video_yuv_bytes(int width, int height, int channels);

// Starts ffmpeg, writing to `fd` after whatever that holds. The descriptor stays the caller's.
// Failures are STATUS_OUTPUT, call the file `name` and quote what ffmpeg said. The sound is decoded first,
// and fails as sound_decode() does.
VideoWriter *video_writer_open(const VideoFormat *format, int fd, const char *name,
                               const VideoOptions *options, Error *error);

// The frame has that shape in packed bytes, top row first. Blocks while ffmpeg is behind.
bool video_writer_add(VideoWriter *writer, const Image *frame, Error *error);

// The same for a converted frame.
bool video_writer_add_bytes(VideoWriter *writer, Span frame, Error *error);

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

// When some of a video's frames are shown.
typedef struct {
    double start_seconds; // the timestamp of the first
    double fps;           // as in VideoLength; 0 if it is unknown
    bool is_uneven;
} VideoSpan;

// Decodes the video as far as is needed. Frames past its end continue at its rate.
bool video_measure_span(const char *path, int first_frame, int end_frame, VideoSpan *span, Error *error);
