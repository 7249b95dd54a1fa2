// The running mean and variance of every pixel's samples. Devices, checkpoints and messages all hold them in
// one form: four planes of float4 (the mean, its low part, the sum of squared distances from the mean, its
// low part), then a plane of uint32 counts. The top row comes first, and unused channels are 0.
#pragma once

#include "image/image.h"

typedef struct {
    int width, height;
    int channels; // 1, 3 or 4
    GBytes *data;
} SampleStats;

static inline size_t stats_bytes(int width, int height) {
    return (size_t)width * (size_t)height * (16 * sizeof(float) + sizeof(uint32_t));
}

// With no samples yet.
bool stats_new(SampleStats *stats, int width, int height, int channels, Error *error);

// Accepts zeroed stats.
void stats_clear(SampleStats *stats);

// A borrowed view of the means.
Image stats_mean(const SampleStats *stats);

// New images of floats: the samples' standard deviation, and the standard error of their mean.
bool stats_deviation(const SampleStats *stats, Image *image, Error *error);
bool stats_standard_error(const SampleStats *stats, Image *image, Error *error);

// The samples, of `taken` for each pixel, that were left out.
Faults stats_dropped(const SampleStats *stats, int taken);

// Adds the samples of `more`, which has the same size.
void stats_merge(SampleStats *total, const SampleStats *more);

// The relative standard error: the root mean square of the colour channels' standard errors, over the mean
// size of their values. The second form takes the two sums over `values` channels.
double stats_noise(const SampleStats *stats);
double noise_from_sums(double variances, double sizes, double values);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SampleStats, stats_clear)
