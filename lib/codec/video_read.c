// ffmpeg sends the frames as PAM pictures, whose headers give the size after any rotation and stretching.
#include "base/file.h"
#include "codec/cursor.h"
#include "codec/ffmpeg.h"
#include "codec/video.h"
#include "codec/video_file.h"

#include <errno.h>
#include <unistd.h>

// Pixels that are not square are stretched along their longer side, so that no detail is lost.
#define FILTERS                                                                                              \
    "scale=w='round(iw*max(sar,1))':h='round(ih/"                                                            \
    "min(sar,1))':flags=bicubic+accurate_rnd+full_chroma_int,format=rgba"
#define PAM_HEADER_LINES 7

struct VideoReader {
    char *path;
    const char *decoder; // NULL for ffmpeg's choice
    Ffmpeg ffmpeg;       // not started once the video has ended
    Image frame;
    int64_t frames_read;
};

bool video_can_read(const char *path) {
    static const char *const known[] = {"mp4", "m4v", "mov",  "webm", "mkv", "gif",
                                        "avi", "mpg", "mpeg", "ogv",  "y4m", NULL};
    g_autofree char *extension = g_ascii_strdown(file_extension(path), -1);
    return g_strv_contains(known, extension);
}

static bool start(VideoReader *reader, Error *error) {
    g_autofree char *url = g_strconcat("file:", reader->path, NULL);
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    if (reader->decoder) g_strv_builder_add_many(builder, "-c:v", reader->decoder, NULL);
    g_strv_builder_add_many(builder, VIDEO_INPUT_OPTIONS, "-an", "-i", url, "-map", "0:V:0", "-vf", FILTERS,
                            NULL);
    // Each stored frame comes out exactly once, whatever its time, and at the size of the first.
    g_strv_builder_add_many(builder, "-fps_mode", "passthrough", "-enc_time_base", "1:1000000", "-c:v", "pam",
                            "-f", "image2pipe", "pipe:1", NULL);
    g_auto(GStrv) arguments = g_strv_builder_end(builder);
    ffmpeg_stop(&reader->ffmpeg);
    reader->frames_read = 0;
    return ffmpeg_start(&reader->ffmpeg, (const char *const *)arguments, -1, STATUS_USAGE, error);
}

// Returns false at the end of the video.
static bool read_size(const Ffmpeg *ffmpeg, int64_t *width, int64_t *height) {
    char header[128];
    size_t length = 0;
    for (int lines = 0; lines < PAM_HEADER_LINES; lines += header[length++] == '\n')
        if (length == sizeof header || !ffmpeg_read(ffmpeg, &header[length], 1)) return false;
    Cursor cursor = {header, header + length};
    *width = cursor_take(&cursor, "P7\nWIDTH ") ? cursor_integer(&cursor) : 0;
    *height = cursor_take(&cursor, "\nHEIGHT ") ? cursor_integer(&cursor) : 0;
    return true;
}

static bool read_frame(VideoReader *reader, Error *error) {
    Image *frame = &reader->frame;
    int64_t width = 0;
    int64_t height = 0;
    const bool has_header = read_size(&reader->ffmpeg, &width, &height);
    if (has_header && !frame->top_row &&
        !(image_check_size(width, height, error) &&
          image_new(frame, (int)width, (int)height, SCALAR_U8, 4, error)))
        return false;
    if (has_header && width == frame->width && height == frame->height &&
        ffmpeg_read(&reader->ffmpeg, frame->top_row, (size_t)frame->row_bytes * frame->height)) {
        reader->frames_read++;
        return true;
    }
    if (ffmpeg_wait(&reader->ffmpeg, STATUS_USAGE, error)) {
        if (reader->frames_read == 0 || has_header)
            error_set(error, STATUS_USAGE, "ffmpeg found no whole frame");
        else if (video_check_end(reader->path, reader->frames_read, error))
            return true;
    }
    reader->frames_read = INT64_MAX; // the next call starts again
    error_append(error, VIDEO_DAMAGED_CURE);
    return false;
}

bool video_reader_frame(VideoReader *reader, int64_t number, Image *frame, Error *error) {
    bool ok = number >= reader->frames_read - 1 || start(reader, error);
    while (ok && reader->frames_read <= number && reader->ffmpeg.pid) ok = read_frame(reader, error);
    if (ok) *frame = image_rows(&reader->frame, 0, reader->frame.height);
    return ok || fail_in(error, "%s", reader->path);
}

int64_t video_reader_length_if_passed(const VideoReader *reader) {
    return reader->ffmpeg.pid ? 0 : reader->frames_read;
}

VideoReader *video_reader_open(const char *path, Error *error) {
    if (access(path, R_OK) != 0) {
        error_set(error, STATUS_USAGE, "cannot read %s: %s; check the path and its permissions", path,
                  g_strerror(errno));
        return NULL;
    }
    VideoReader *reader = g_new0(VideoReader, 1);
    reader->path = g_strdup(path);
    if (video_find_alpha_decoder(path, &reader->decoder, error) && start(reader, error) &&
        read_frame(reader, error))
        return reader;
    error_prefix(error, "%s", path);
    video_reader_free(reader);
    return NULL;
}

void video_reader_free(VideoReader *reader) {
    if (!reader) return;
    ffmpeg_stop(&reader->ffmpeg);
    image_clear(&reader->frame);
    g_free(reader->path);
    g_free(reader);
}
