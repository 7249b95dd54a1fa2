#include "codec/wav.h"

#include <glib.h>
#include <math.h>

#define CHANNELS 2
#define SAMPLE_BYTES (CHANNELS * 2)
#define PCM_FORMAT 1
#define BLOCK_NUMBERS 8192

static uint32_t tag(const char letters[4]) {
    return (uint32_t)(letters[0] | letters[1] << 8 | letters[2] << 16 | letters[3] << 24);
}

bool wav_write_header(FILE *stream, int rate, size_t samples) {
    uint32_t bytes = (uint32_t)samples * SAMPLE_BYTES;
    uint32_t words[] = {tag("RIFF"),
                        36 + bytes,
                        tag("WAVE"),
                        tag("fmt "),
                        16,
                        PCM_FORMAT | CHANNELS << 16,
                        (uint32_t)rate,
                        (uint32_t)rate * SAMPLE_BYTES,
                        SAMPLE_BYTES | 16 << 16,
                        tag("data"),
                        bytes};
    for (size_t i = 0; i < G_N_ELEMENTS(words); i++) words[i] = GUINT32_TO_LE(words[i]);
    return fwrite(words, sizeof words, 1, stream) == 1;
}

bool wav_write_samples(FILE *stream, const float *pairs, size_t samples) {
    int16_t block[BLOCK_NUMBERS];
    for (size_t left = samples * CHANNELS, count = 0; left > 0; left -= count, pairs += count) {
        count = MIN(left, BLOCK_NUMBERS);
        for (size_t i = 0; i < count; i++) {
            int16_t level = (int16_t)(isnan(pairs[i]) ? 0 : lrintf(CLAMP(pairs[i], -1, 1) * INT16_MAX));
            block[i] = GINT16_TO_LE(level);
        }
        if (fwrite(block, sizeof *block, count, stream) != count) return false;
    }
    return true;
}
