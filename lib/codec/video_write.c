#include "codec/ffmpeg.h"
#include "codec/video.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

// Players assume nothing of an untagged file, and ffmpeg's default conversion is BT.601, rounded down.
// The components are sRGB, as in a PNG.
#define TO_YUV(planes)                                                                                       \
    "scale=out_color_matrix=bt709:out_range=tv:flags=bicubic+accurate_rnd+full_chroma_inp,format=" planes    \
    ","                                                                                                      \
    "setparams=range=tv:colorspace=bt709:color_primaries=bt709:color_trc=iec61966-2-1"

// One palette for the whole film would keep every frame in memory until the last.
#define TO_PALETTE "split[a][b];[a]palettegen=stats_mode=single[palette];[b][palette]paletteuse=new=1"

const VideoFormat video_formats[] = {
    {.name = "mp4",
     .max_side = 16384,
     .needs_even_size = true,
     .filters = TO_YUV("yuv420p"),
     .options = "-c:v libx264 -preset fast -crf 18",
     .file_options = " -movflags +faststart",
     .pipe_options = " -movflags frag_keyframe+empty_moov+default_base_moof"},
    // Its times are whole milliseconds.
    {.name = "webm",
     .max_side = 16384,
     .max_fps = 1000,
     .filters = TO_YUV("yuv420p"),
     .alpha_filters = TO_YUV("yuva420p"),
     .options = "-c:v libvpx-vp9 -crf 24 -b:v 0 -cpu-used 4 -row-mt 1",
     .file_options = "",
     .pipe_options = ""},
    // Browsers stretch a delay below 1/50 second to 1/10.
    {.name = "gif",
     .max_side = UINT16_MAX,
     .max_fps = 50,
     .filters = TO_PALETTE,
     .alpha_filters = TO_PALETTE,
     .options = "-loop 0",
     .file_options = "",
     .pipe_options = ""},
    {.name = NULL},
};

struct VideoWriter {
    Ffmpeg ffmpeg;
    char *name;
    int reopened; // the descriptor whose file ffmpeg has opened for itself, or -1
};

const VideoFormat *video_format_find(const char *name) {
    for (const VideoFormat *format = video_formats; format->name; format++)
        if (g_ascii_strcasecmp(name, format->name) == 0) return format;
    return NULL;
}

// Every word comes from this file or is a number, so splitting at spaces is safe.
static GStrv arguments_for(const VideoFormat *format, bool is_file, Image shape, double fps) {
    const int width = shape.width;
    const int height = shape.height;
    const bool has_alpha = shape.channels == 4;
    char rate[G_ASCII_DTOSTR_BUF_SIZE];
    g_autoptr(GString) line = g_string_new(NULL);
    g_string_printf(line, "-f rawvideo -pixel_format %s -video_size %dx%d -framerate %s -i pipe:0 -vf ",
                    has_alpha ? "rgba" : "rgb24", width, height,
                    g_ascii_formatd(rate, sizeof rate, "%.12g", fps));
    if (format->max_fps && fps > format->max_fps)
        g_string_append_printf(line, "fps=%d:eof_action=pass,", (int)format->max_fps);
    if (format->needs_even_size && (width % 2 || height % 2))
        g_string_append_printf(line, "format=gbrp,pad=%d:%d,fillborders=right=%d:bottom=%d:mode=smear,",
                               width + width % 2, height + height % 2, width % 2, height % 2);
    // Opened by name, the file can be sought in, which an index and a duration need.
    g_string_append_printf(line, "%s %s%s -f %s -y %s", has_alpha ? format->alpha_filters : format->filters,
                           format->options, is_file ? format->file_options : format->pipe_options,
                           format->name, is_file ? "file:/dev/fd/1" : "pipe:1");
    return g_strsplit(line->str, " ", 0);
}

// ffmpeg empties a file that it opens by name.
static bool can_reopen(int fd) {
    struct stat info;
    return fstat(fd, &info) == 0 && S_ISREG(info.st_mode) && info.st_size == 0 &&
           !(fcntl(fd, F_GETFL) & O_APPEND);
}

VideoWriter *video_writer_open(const VideoFormat *format, int fd, const char *name, Image shape, double fps,
                               Error *error) {
    VideoWriter writer = {.reopened = can_reopen(fd) ? fd : -1};
    g_auto(GStrv) arguments = arguments_for(format, writer.reopened >= 0, shape, fps);
    if (!ffmpeg_start(&writer.ffmpeg, (const char *const *)arguments, fd, STATUS_OUTPUT, error)) {
        error_prefix(error, "%s", name);
        return NULL;
    }
    writer.name = g_strdup(name);
    return g_memdup2(&writer, sizeof writer);
}

static bool fail_writing(const VideoWriter *writer, Error *error) {
    error_append(error, "; check the free space and the ffmpeg installation, or write numbered PNG files");
    return fail_in(error, "cannot write %s", writer->name);
}

bool video_writer_add(VideoWriter *writer, const Image *frame, Error *error) {
    const uint8_t *next = frame->top_row;
    const uint8_t *end = image_row(frame, frame->height);
    while (next < end) {
        ssize_t written = writer->ffmpeg.pid
                              ? TEMP_FAILURE_RETRY(write(writer->ffmpeg.pipe, next, (size_t)(end - next)))
                              : -1;
        if (written < 0) {
            if (ffmpeg_wait(&writer->ffmpeg, STATUS_OUTPUT, error))
                error_set(error, STATUS_OUTPUT, "ffmpeg stopped before the last frame");
            return fail_writing(writer, error);
        }
        next += written;
    }
    return true;
}

bool video_writer_finish(VideoWriter *writer, Error *error) {
    if (!ffmpeg_wait(&writer->ffmpeg, STATUS_OUTPUT, error)) return fail_writing(writer, error);
    // What a shell writes to the same descriptor next must follow the video.
    if (writer->reopened >= 0) lseek(writer->reopened, 0, SEEK_END);
    return true;
}

void video_writer_free(VideoWriter *writer) {
    if (!writer) return;
    ffmpeg_stop(&writer->ffmpeg);
    g_free(writer->name);
    g_free(writer);
}
