#include "codec/one_palette.h"

#include "codec/ffmpeg.h"
#include "codec/gif_compare.h"
#include "codec/spool.h"

#include <sys/sendfile.h>
#include <sys/stat.h>
#include <unistd.h>

// Over a minute of 1280x720 at 25 frames a second.
#define MAX_KEPT_BYTES ((int64_t)8 << 30)

// The palette is made from this many pixels squared, since palettegen's memory grows with the colours it
// sees.
#define SAMPLE_SIDE 1024

struct OnePalette {
    Image shape;
    int colors;
    char *input_options, *filters, *output_options;
    Spool frames; // closed if they could not all be kept
    int64_t frame_count;
};

OnePalette *one_palette_new(const GifOptions *options) {
    OnePalette *film = g_new(OnePalette, 1);
    *film = (OnePalette){.shape = options->shape,
                         .colors = options->colors,
                         .input_options = g_strdup(options->input_options),
                         .filters = g_strdup(options->filters),
                         .output_options = g_strdup(options->output_options)};
    spool_open(&film->frames);
    return film;
}

void one_palette_add(OnePalette *film, const Image *frame) {
    const int64_t bytes = (int64_t)frame->row_bytes * frame->height;
    if (!film->frames.stream) return;
    if (++film->frame_count * bytes > MAX_KEPT_BYTES ||
        fwrite(frame->top_row, (size_t)bytes, 1, film->frames.stream) != 1)
        spool_close(&film->frames);
}

// Pixels from all over the film, at uneven steps so that no pattern in the picture hides from them. For
// g_free(); NULL if the frames cannot be read.
static uint8_t *take_sample(const OnePalette *film) {
    const int64_t count = (int64_t)SAMPLE_SIDE * SAMPLE_SIDE;
    const int64_t pixels = film->frame_count * film->shape.width * film->shape.height;
    const int64_t pixel_bytes = film->shape.channels;
    g_autofree uint8_t *sample = g_malloc((size_t)(count * pixel_bytes));
    g_autoptr(GRand) random = g_rand_new_with_seed(0);
    uint8_t buffer[1 << 16];
    int64_t buffer_start = 0;
    int64_t buffer_end = 0;
    for (int64_t i = 0; i < count; i++) {
        const int64_t at =
            (i * pixels + (int64_t)(g_rand_double(random) * (double)pixels)) / count * pixel_bytes;
        if (at + pixel_bytes > buffer_end) {
            buffer_start = at;
            buffer_end = at + pread(fileno(film->frames.stream), buffer, sizeof buffer, at);
            if (at + pixel_bytes > buffer_end) return NULL;
        }
        memcpy(sample + i * pixel_bytes, buffer + (at - buffer_start), (size_t)pixel_bytes);
    }
    return g_steal_pointer(&sample);
}

// Stops soon after the output has passed `max_bytes`.
static bool encode(const OnePalette *film, const char *input, int output, off_t max_bytes) {
    g_autofree uint8_t *sample = take_sample(film);
    g_autofree char *line = g_strdup_printf(
        "%s -f rawvideo -pixel_format %s -video_size %dx%d -i pipe:0 -filter_complex "
        "[0]%s[frames];[1]palettegen=max_colors=%d[palette];[frames][palette]paletteuse=diff_mode=rectangle "
        "%s -fs %jd -f gif pipe:1",
        input, film->shape.channels == 4 ? "rgba" : "rgb24", SAMPLE_SIDE, SAMPLE_SIDE, film->filters,
        film->colors, film->output_options, (intmax_t)max_bytes);
    g_auto(Ffmpeg) ffmpeg = {0};
    Error ignored;
    return sample && ffmpeg_start_line(&ffmpeg, line, output, STATUS_OUTPUT, &ignored) &&
           ffmpeg_write(&ffmpeg, sample, (size_t)SAMPLE_SIDE * SAMPLE_SIDE * film->shape.channels) &&
           ffmpeg_wait(&ffmpeg, STATUS_OUTPUT, &ignored);
}

static off_t size_of(int fd) {
    struct stat info;
    return fstat(fd, &info) == 0 ? info.st_size : 0;
}

static bool replace_contents(int to, int from) {
    const off_t size = size_of(from);
    if (lseek(to, 0, SEEK_SET) != 0) return false;
    for (off_t done = 0; done < size;)
        if (TEMP_FAILURE_RETRY(sendfile(to, from, &done, (size_t)(size - done))) <= 0) return false;
    return ftruncate(to, size) == 0;
}

bool one_palette_finish(OnePalette *film, int gif) {
    g_auto(Spool) second = {0};
    if (!film->frames.stream || film->frame_count < 2 || !spool_open(&second)) return true;
    const int second_fd = fileno(second.stream);
    g_autofree char *input = g_strdup_printf("%s -i %s", film->input_options, film->frames.url);
    if (!encode(film, input, second_fd, size_of(gif)) || size_of(second_fd) >= size_of(gif)) return true;
    g_autofree char *original = g_strdup_printf("%s -vf %s", input, film->filters);
    g_autofree char *first_url = url_of_descriptor(gif);
    return !gif_looks_as_good(original, first_url, second.url, film->shape) ||
           replace_contents(gif, second_fd);
}

void one_palette_free(OnePalette *film) {
    if (!film) return;
    spool_close(&film->frames);
    g_free(film->input_options);
    g_free(film->filters);
    g_free(film->output_options);
    g_free(film);
}
