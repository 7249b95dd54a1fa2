#include "image/stats.h"

#include "base/pages.h"
#include "base/parallel.h"

#include <math.h>

#define LANES 4

typedef struct {
    size_t pixels;
    float *mean, *mean_low, *squares, *squares_low;
    uint32_t *counts;
} Planes;

static Planes planes_of(const SampleStats *stats) {
    size_t pixels = (size_t)stats->width * (size_t)stats->height;
    float *data = pages_data(stats->data);
    size_t plane = pixels * LANES;
    return (Planes){
        pixels, data, data + plane, data + 2 * plane, data + 3 * plane, (uint32_t *)(data + 4 * plane)};
}

bool stats_new(SampleStats *stats, int width, int height, int channels, Error *error) {
    *stats = (SampleStats){width, height, channels, pages_new(stats_bytes(width, height), error)};
    return stats->data != NULL;
}

void stats_clear(SampleStats *stats) {
    g_clear_pointer(&stats->data, g_bytes_unref);
}

Image stats_mean(const SampleStats *stats) {
    Image image = image_view(pages_data(stats->data), stats->width, stats->height, SCALAR_F32, LANES);
    image.channels = stats->channels;
    return image;
}

static double variance(const Planes *planes, size_t pixel, size_t lane) {
    uint32_t count = planes->counts[pixel];
    return count > 1 ? fmax(planes->squares[pixel * LANES + lane], 0) / (count - 1) : 0;
}

static bool spread(const SampleStats *stats, bool of_mean, Image *image, Error *error) {
    if (!image_new(image, stats->width, stats->height, SCALAR_F32, stats->channels, error)) return false;
    Planes planes = planes_of(stats);
    float *to = (float *)image->top_row;
    for (size_t i = 0; i < planes.pixels; i++)
        for (size_t lane = 0; lane < (size_t)stats->channels; lane++)
            *to++ = (float)sqrt(variance(&planes, i, lane) / (of_mean ? MAX(planes.counts[i], 1) : 1));
    return true;
}

bool stats_deviation(const SampleStats *stats, Image *image, Error *error) {
    return spread(stats, false, image, error);
}

bool stats_standard_error(const SampleStats *stats, Image *image, Error *error) {
    return spread(stats, true, image, error);
}

Faults stats_dropped(const SampleStats *stats, int taken) {
    Planes planes = planes_of(stats);
    Faults dropped = {0};
    for (size_t i = 0; i < planes.pixels; i++)
        if (planes.counts[i] < (uint32_t)taken)
            faults_add(&dropped, (Faults){taken - planes.counts[i], i}, 0);
    return dropped;
}

static void store_split(double value, float *high, float *low) {
    *high = (float)value;
    *low = (float)(value - *high);
}

typedef struct {
    Planes total, more;
    size_t width;
} Merge;

// The pairwise update of Chan, Golub and LeVeque.
static void merge_row(void *context, size_t row, int thread G_GNUC_UNUSED) {
    const Merge *merge = context;
    const Planes *a = &merge->total;
    const Planes *b = &merge->more;
    for (size_t i = row * merge->width; i < (row + 1) * merge->width; i++) {
        if (b->counts[i] == 0) continue;
        double share = b->counts[i] / ((double)a->counts[i] + b->counts[i]);
        for (size_t at = i * LANES; at < (i + 1) * LANES; at++) {
            double mean = (double)a->mean[at] + a->mean_low[at];
            double distance = (double)b->mean[at] + b->mean_low[at] - mean;
            double squares =
                (double)a->squares[at] + a->squares_low[at] + b->squares[at] + b->squares_low[at];
            store_split(mean + distance * share, &a->mean[at], &a->mean_low[at]);
            store_split(squares + distance * distance * share * a->counts[i], &a->squares[at],
                        &a->squares_low[at]);
        }
        a->counts[i] += b->counts[i];
    }
}

void stats_merge(SampleStats *total, const SampleStats *more) {
    parallel_for((size_t)total->height, 0, merge_row,
                 &(Merge){planes_of(total), planes_of(more), (size_t)total->width});
}

double noise_from_sums(double variances, double sizes, double values) {
    return sizes > 0 && variances > 0 ? sqrt(variances / values) / (sizes / values) : 0;
}

double stats_noise(const SampleStats *stats) {
    Planes planes = planes_of(stats);
    size_t colours = (size_t)MIN(stats->channels, 3);
    double variances = 0;
    double sizes = 0;
    for (size_t i = 0; i < planes.pixels; i++) {
        for (size_t lane = 0; lane < colours; lane++) {
            variances += variance(&planes, i, lane) / MAX(planes.counts[i], 1);
            sizes += fabsf(planes.mean[i * LANES + lane]);
        }
    }
    return noise_from_sums(variances, sizes, (double)(planes.pixels * colours));
}
