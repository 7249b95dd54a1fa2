#include "base/outfile.h"
#include "codec/ffmpeg.h"
#include "codec/one_palette.h"
#include "codec/video.h"

#include <fcntl.h>
#include <math.h>
#include <sys/stat.h>
#include <unistd.h>

// Players assume nothing of an untagged file, and ffmpeg's default conversion is BT.601, rounded down.
// The components are sRGB, as in a PNG.
#define YUV_TAGS "setparams=range=tv:colorspace=bt709:color_primaries=bt709:color_trc=iec61966-2-1"
#define TO_YUV(planes)                                                                                       \
    "scale=out_color_matrix=bt709:out_range=tv:flags=bicubic+accurate_rnd+full_chroma_inp,format=" planes    \
    "," YUV_TAGS

// The quality that gives a format's default rate factor.
#define DEFAULT_QUALITY 80

// The fewest that ffmpeg's palettegen takes, and the most that a GIF holds.
#define MIN_COLORS 4
#define MAX_COLORS 256

const VideoFormat video_formats[] = {
    {.name = "mp4",
     .max_side = 16384,
     .needs_even_size = true,
     .crf = 18,
     .crf_a_step = 0.4,
     .filters = TO_YUV("yuv420p"),
     .options = "-c:v libx264 -preset fast",
     .file_options = " -movflags +faststart",
     .pipe_options = " -movflags frag_keyframe+empty_moov+default_base_moof",
     .sound_options = "-c:a aac -b:a 192k",
     // Only a header that waits for the first packets can say where the sound and the picture start.
     .pipe_sound_options = "+delay_moov"},
    // Its times are whole milliseconds.
    {.name = "webm",
     .max_side = 16384,
     .max_fps = 1000,
     .crf = 24,
     .crf_a_step = 0.49,
     .filters = TO_YUV("yuv420p"),
     .alpha_filters = TO_YUV("yuva420p"),
     .options = "-c:v libvpx-vp9 -b:v 0 -cpu-used 4 -row-mt 1",
     .file_options = "",
     .pipe_options = "",
     .sound_options = "-c:a libopus -b:a 128k",
     .pipe_sound_options = ""},
    // Browsers stretch a delay below 1/50 second to 1/10.
    {.name = "gif",
     .max_side = UINT16_MAX,
     .max_fps = 50,
     .has_palette = true,
     .filters = "null",
     .alpha_filters = "null",
     .options = "-loop 0",
     .file_options = "",
     .pipe_options = ""},
    {.name = NULL},
};

struct VideoWriter {
    Ffmpeg ffmpeg;
    char *name;
    int reopened; // the descriptor whose file ffmpeg has opened for itself, or -1
    Spool sound;
    OnePalette *one_palette; // NULL unless the film is a GIF that can be written a second time
};

const VideoFormat *video_format_find(const char *name) {
    for (const VideoFormat *format = video_formats; format->name; format++)
        if (g_ascii_strcasecmp(name, format->name) == 0) return format;
    return NULL;
}

static int color_count(int quality) {
    return quality ? MAX(MAX_COLORS * quality / 100, MIN_COLORS) : MAX_COLORS;
}

int video_side(const VideoFormat *format, int side) {
    return format->needs_even_size ? side + side % 2 : side;
}

size_t video_yuv_bytes(int width, int height, int channels) {
    size_t chroma_bytes = (size_t)((width + 1) / 2) * (size_t)((height + 1) / 2);
    return (size_t)width * (size_t)height * (channels == 4 ? 2 : 1) + 2 * chroma_bytes;
}

// The options that describe the frames, for g_free().
static char *input_options(const VideoFormat *format, const VideoOptions *options) {
    static const char *const layouts[2][2] = {{"rgb24", "rgba"}, {"yuv420p", "yuva420p"}};
    const Image *shape = &options->shape;
    char rate[G_ASCII_DTOSTR_BUF_SIZE];
    return g_strdup_printf("-f rawvideo -pixel_format %s -video_size %dx%d -framerate %s",
                           layouts[options->takes_yuv][shape->channels == 4],
                           options->takes_yuv ? video_side(format, shape->width) : shape->width,
                           options->takes_yuv ? video_side(format, shape->height) : shape->height,
                           g_ascii_formatd(rate, sizeof rate, "%.12g", options->fps));
}

// The filters from those frames to the ones that the format holds, for g_free().
static char *filters_for(const VideoFormat *format, const VideoOptions *options) {
    const int width = options->shape.width;
    const int height = options->shape.height;
    GString *filters = g_string_new(NULL);
    if (format->max_fps && options->fps > format->max_fps)
        g_string_append_printf(filters, "fps=%d:eof_action=pass,", (int)format->max_fps);
    if (options->takes_yuv) return g_string_free(g_string_append(filters, YUV_TAGS), false);
    if (format->needs_even_size && (width % 2 || height % 2))
        g_string_append_printf(filters, "format=gbrp,pad=%d:%d,fillborders=right=%d:bottom=%d:mode=smear,",
                               width + width % 2, height + height % 2, width % 2, height % 2);
    g_string_append(filters, options->shape.channels == 4 ? format->alpha_filters : format->filters);
    return g_string_free(filters, false);
}

static void append_quality(GString *line, const VideoFormat *format, int quality) {
    if (format->has_palette)
        g_string_append_printf(line,
                               ",split[a][b];[a]palettegen=stats_mode=single:max_colors=%d[palette];"
                               "[b][palette]paletteuse=new=1",
                               color_count(quality));
    else
        g_string_append_printf(
            line, " -crf %ld",
            lround(format->crf + (quality ? DEFAULT_QUALITY - quality : 0) * format->crf_a_step));
}

static bool start(VideoWriter *writer, const VideoFormat *format, int fd, const VideoOptions *options,
                  Error *error) {
    const bool is_file = writer->reopened >= 0;
    const Sound *sound = &options->sound;
    g_autofree char *input = input_options(format, options);
    g_autofree char *filters = filters_for(format, options);
    g_autoptr(GString) line = g_string_new(NULL);
    g_string_printf(line, "%s -i pipe:0", input);
    if (sound->path) {
        g_autofree char *sound_options = sound_input_options(sound, &writer->sound);
        g_string_append_printf(line, " %s %s", sound_options, format->sound_options);
    }
    g_string_append_printf(line, " -vf %s", filters);
    append_quality(line, format, options->quality);
    // Opened by name, the file can be sought in, which an index and a duration need.
    g_string_append_printf(line, " %s%s%s -f %s -y %s", format->options,
                           is_file ? format->file_options : format->pipe_options,
                           sound->path && !is_file ? format->pipe_sound_options : "", format->name,
                           is_file ? "file:/dev/fd/1" : "pipe:1");
    if (format->has_palette && is_file)
        writer->one_palette = one_palette_new(
            &(GifOptions){options->shape, color_count(options->quality), input, filters, format->options});
    return ffmpeg_start_line(&writer->ffmpeg, line->str, fd, STATUS_OUTPUT, error) ||
           fail_in(error, "%s", writer->name);
}

// ffmpeg empties a file that it opens by name.
static bool can_reopen(int fd) {
    struct stat info;
    return fstat(fd, &info) == 0 && S_ISREG(info.st_mode) && info.st_size == 0 &&
           !(fcntl(fd, F_GETFL) & O_APPEND);
}

VideoWriter *video_writer_open(const VideoFormat *format, int fd, const char *name,
                               const VideoOptions *options, Error *error) {
    VideoWriter *writer = g_new(VideoWriter, 1);
    *writer = (VideoWriter){.name = g_strdup(name), .reopened = can_reopen(fd) ? fd : -1};
    if ((!options->sound.path || sound_decode(&options->sound, &writer->sound, error)) &&
        start(writer, format, fd, options, error))
        return writer;
    video_writer_free(writer);
    return NULL;
}

static bool fail_writing(const VideoWriter *writer, Error *error) {
    error_append(error, "; check the free space and the ffmpeg installation, or write numbered PNG files");
    return fail_in(error, "cannot write %s", writer->name);
}

bool video_writer_add(VideoWriter *writer, const Image *frame, Error *error) {
    if (writer->one_palette) one_palette_add(writer->one_palette, frame);
    return video_writer_add_bytes(writer, (Span){frame->top_row, (size_t)frame->row_bytes * frame->height},
                                  error);
}

bool video_writer_add_bytes(VideoWriter *writer, Span frame, Error *error) {
    if (ffmpeg_write(&writer->ffmpeg, frame.data, frame.bytes)) return true;
    if (ffmpeg_wait(&writer->ffmpeg, STATUS_OUTPUT, error))
        error_set(error, STATUS_OUTPUT, "ffmpeg stopped before the last frame");
    return fail_writing(writer, error);
}

bool video_writer_finish(VideoWriter *writer, Error *error) {
    if (!ffmpeg_wait(&writer->ffmpeg, STATUS_OUTPUT, error)) return fail_writing(writer, error);
    if (writer->one_palette && !one_palette_finish(writer->one_palette, writer->reopened))
        return outfile_fail(writer->name, error);
    // What a shell writes to the same descriptor next must follow the video.
    if (writer->reopened >= 0) lseek(writer->reopened, 0, SEEK_END);
    return true;
}

void video_writer_free(VideoWriter *writer) {
    if (!writer) return;
    ffmpeg_stop(&writer->ffmpeg);
    spool_close(&writer->sound);
    one_palette_free(writer->one_palette);
    g_free(writer->name);
    g_free(writer);
}
