#include "codec/analyser.h"

#include "codec/sound.h"

#include <complex.h>
#include <math.h>

#define RATE 44100
#define WINDOW 2048
#define QUIET_DECIBELS (-100)
#define LOUD_DECIBELS (-30)

// A browser blends each spectrum into the last, once for each of its 60 frames a second. After so many
// steps, the loudest sound has faded below the quietest that shows.
#define SMOOTHING 0.8
#define STEP (RATE / 60)
#define STEPS 48

#define MAX_SECONDS 1e9

typedef struct {
    int64_t end; // the sample after its window; 0 if it holds nothing
    float magnitudes[ANALYSER_WIDTH];
} Spectrum;

struct Analyser {
    GBytes *samples;
    float window[WINDOW];
    float complex turns[WINDOW / 2];
    Spectrum known[STEPS]; // at the usual rates, a frame shares most steps with the one before
};

Analyser *analyser_open(const char *path, Error *error) {
    GBytes *samples = sound_read_mono(path, RATE, error);
    if (!samples) return NULL;
    Analyser *analyser = g_new0(Analyser, 1);
    analyser->samples = samples;
    for (int i = 0; i < WINDOW; i++) {
        const double angle = 2 * G_PI * i / WINDOW;
        analyser->window[i] = (float)(0.42 - 0.5 * cos(angle) + 0.08 * cos(2 * angle)); // Blackman's
        if (i < WINDOW / 2) analyser->turns[i] = (float complex)cexp(-I * angle);
    }
    return analyser;
}

static float sample_at(const Analyser *analyser, int64_t index) {
    size_t bytes = 0;
    const int16_t *samples = g_bytes_get_data(analyser->samples, &bytes);
    if (index < 0 || (size_t)index >= bytes / sizeof *samples) return 0;
    return (float)GINT16_FROM_LE(samples[index]) / 32768;
}

// A fast Fourier transform in place, which leaves bin k at the index that has k's bits in reverse.
static void transform(const Analyser *analyser, float complex *values) {
    for (size_t half = WINDOW / 2; half > 0; half /= 2)
        for (float complex *block = values; block < values + WINDOW; block += 2 * half)
            for (size_t i = 0; i < half; i++) {
                const float complex difference = block[i] - block[i + half];
                block[i] += block[i + half];
                block[i + half] = difference * analyser->turns[i * (WINDOW / 2 / half)];
            }
}

static int reversed(int index) {
    int result = 0;
    for (int bit = 1; bit < WINDOW; bit *= 2) result = 2 * result + ((index & bit) != 0);
    return result;
}

static const float *magnitudes_before(Analyser *analyser, int64_t end) {
    Spectrum *spectrum = &analyser->known[end / STEP % STEPS];
    if (spectrum->end == end) return spectrum->magnitudes;
    float complex values[WINDOW];
    for (int i = 0; i < WINDOW; i++) values[i] = analyser->window[i] * sample_at(analyser, end - WINDOW + i);
    transform(analyser, values);
    for (int i = 0; i < ANALYSER_WIDTH; i++) spectrum->magnitudes[i] = cabsf(values[reversed(i)]) / WINDOW;
    spectrum->end = end;
    return spectrum->magnitudes;
}

static uint8_t to_byte(double value) {
    return (uint8_t)CLAMP(value, 0, UINT8_MAX);
}

void analyser_read(Analyser *analyser, double seconds, uint8_t *spectrum, uint8_t *wave) {
    const int64_t now = llround(CLAMP(seconds, 0, MAX_SECONDS) * RATE);
    double smooth[ANALYSER_WIDTH] = {0};
    for (int64_t end = now - (int64_t)(STEPS - 1) * STEP; end <= now; end += STEP) {
        if (end <= 0) continue;
        const float *magnitudes = magnitudes_before(analyser, end);
        for (int i = 0; i < ANALYSER_WIDTH; i++)
            smooth[i] = SMOOTHING * smooth[i] + (1 - SMOOTHING) * magnitudes[i];
    }
    for (int i = 0; i < ANALYSER_WIDTH; i++) {
        const double above_quiet = 20 * log10(smooth[i] + 1e-20) - QUIET_DECIBELS;
        spectrum[i] = to_byte(above_quiet * UINT8_MAX / (LOUD_DECIBELS - QUIET_DECIBELS));
        wave[i] = to_byte(128 * (1 + (double)sample_at(analyser, now - WINDOW + i)));
    }
}

void analyser_free(Analyser *analyser) {
    if (!analyser) return;
    g_bytes_unref(analyser->samples);
    g_free(analyser);
}
