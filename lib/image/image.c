#include "image/image.h"

#include "base/pages.h"
#include "base/parallel.h"
#include "image/convert.h"

#include <math.h>

// Converting this many pixels takes about as long as starting a thread.
#define TASK_PIXELS (1 << 17)

Image image_view(void *pixels, int width, int height, Scalar type, int channels) {
    return (Image){.width = width,
                   .height = height,
                   .type = type,
                   .channels = channels,
                   .pixel_samples = channels,
                   .row_bytes = (ptrdiff_t)width * channels * (ptrdiff_t)scalars[type].bytes,
                   .top_row = pixels};
}

bool image_check_size(int64_t width, int64_t height, Error *error) {
    if (MIN(width, height) >= 1 && MAX(width, height) <= IMAGE_MAX_SIDE && width * height <= IMAGE_MAX_PIXELS)
        return true;
    return fail(error, STATUS_USAGE,
                "the picture is %" G_GINT64_FORMAT "x%" G_GINT64_FORMAT
                "; use one with 1 to %d pixels a side and at most %d in all",
                width, height, IMAGE_MAX_SIDE, IMAGE_MAX_PIXELS);
}

bool image_new(Image *image, int width, int height, Scalar type, int channels, Error *error) {
    *image = (Image){0};
    if (!image_check_size(width, height, error)) return false;
    GBytes *storage = pages_new((size_t)width * height * channels * scalars[type].bytes, error);
    if (!storage) return false;
    *image = image_view(pages_data(storage), width, height, type, channels);
    image->storage = storage;
    return true;
}

void image_clear(Image *image) {
    g_bytes_unref(image->storage);
    *image = (Image){0};
}

Image image_rows(const Image *image, int first_row, int row_count) {
    Image rows = *image;
    rows.top_row = image_row(image, first_row);
    rows.height = row_count;
    rows.storage = NULL;
    return rows;
}

Image image_flipped(const Image *image) {
    Image flipped = image_rows(image, image->height - 1, image->height);
    flipped.row_bytes = -image->row_bytes;
    return flipped;
}

void faults_add(Faults *total, Faults more, uint64_t first_pixel) {
    if (more.count == 0) return;
    uint64_t first = first_pixel + more.first;
    if (total->count == 0 || first < total->first) total->first = first;
    total->count += more.count;
}

typedef struct {
    const Image *from, *to;
    Converter converter;
    int task_rows;
    Faults *nans; // one for each thread
} Conversion;

static void convert_rows(void *context, size_t index, int thread) {
    Conversion *job = context;
    int first = (int)index * job->task_rows;
    for (int y = first; y < MIN(first + job->task_rows, job->from->height); y++) {
        Faults nans = converter_run(&job->converter, image_row(job->from, y), image_row(job->to, y));
        faults_add(&job->nans[thread], nans, (uint64_t)y * job->from->width);
    }
}

void image_convert(const Image *from, const Image *to, const Tone *tone, int threads, Faults *nans) {
    Conversion job = {.from = from, .to = to, .task_rows = TASK_PIXELS / MAX(from->width, 1) + 1};
    converter_init(&job.converter, from, to, tone);
    size_t tasks = (size_t)(from->height + job.task_rows - 1) / job.task_rows;
    threads = parallel_threads(tasks, threads);
    job.nans = g_new0(Faults, threads);
    parallel_for(tasks, threads, convert_rows, &job);
    for (int i = 0; nans && i < threads; i++) faults_add(nans, job.nans[i], 0);
    g_free(job.nans);
}

// IEC 61966-2-1.
float srgb_to_linear(float value) {
    return value <= 0.04045f ? value / 12.92f : powf((value + 0.055f) / 1.055f, 2.4f);
}

static void linearize_row(void *context, size_t y, int thread G_GNUC_UNUSED) {
    const Image *image = context;
    float *pixel = (float *)image_row(image, (int)y);
    for (int x = 0; x < image->width; x++, pixel += image->pixel_samples)
        for (int c = 0; c < image_colors(image); c++) pixel[c] = srgb_to_linear(pixel[c]);
}

void image_linearize(const Image *image) {
    int threads = parallel_threads((size_t)image->width * image->height / TASK_PIXELS, 0);
    parallel_for((size_t)image->height, threads, linearize_row, (void *)image);
}
