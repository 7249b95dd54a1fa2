#include "codec/gif_compare.h"

#include "codec/ffmpeg.h"

#include <math.h>
#include <stdlib.h>

// The eye averages dithering over about this many pixels a side.
#define BLOCK_SIDE 4

// The second GIF may have twice the first one's mean square error, which is 3 dB, or that of a PSNR of 40 dB.
#define MAX_GRAIN_RATIO 2
#define UNSEEN_GRAIN 6.5

// A small thing that has lost its colour hardly changes a mean, so the worst block may be only this many
// levels further off.
#define MAX_EXTRA_TINT 12

enum { ORIGINAL, FIRST, SECOND, FILM_COUNT };

// Of one frame of a GIF, in levels.
typedef struct {
    double grain; // the mean square error
    double tint;  // the largest error in the mean of a block
} Damage;

// Of a strip of RGBA rows, one block high. The colours of transparent pixels do not count.
static void add_damage(Damage *damage, const uint8_t *gif, const uint8_t *original, Image shape, int rows) {
    int64_t squares = 0;
    for (int left = 0; left < shape.width; left += BLOCK_SIDE) {
        int sums[3] = {0};
        for (int y = 0; y < rows; y++)
            for (int x = left; x < MIN(left + BLOCK_SIDE, shape.width); x++) {
                const size_t at = ((size_t)y * shape.width + x) * 4;
                for (int c = 0; c < 3 && gif[at + 3]; c++) {
                    const int difference = gif[at + c] - original[at + c];
                    sums[c] += difference;
                    squares += (int64_t)difference * difference;
                }
            }
        const int worst = MAX(abs(sums[0]), MAX(abs(sums[1]), abs(sums[2])));
        damage->tint = fmax(damage->tint, (double)worst / (BLOCK_SIDE * BLOCK_SIDE));
    }
    damage->grain += (double)squares / (3.0 * shape.width * shape.height);
}

static bool have_same_alpha(const uint8_t *a, const uint8_t *b, size_t bytes) {
    for (size_t at = 3; at < bytes; at += 4)
        if (a[at] != b[at]) return false;
    return true;
}

typedef enum { FRAME_AS_GOOD, FRAME_WORSE, FILM_ENDED } Verdict;

static Verdict judge_frame(const Ffmpeg *films, Image shape) {
    const size_t room = (size_t)shape.width * BLOCK_SIDE * 4;
    g_autofree uint8_t *strips = g_malloc(room * FILM_COUNT);
    Damage first = {0};
    Damage second = {0};
    for (int top = 0; top < shape.height; top += BLOCK_SIDE) {
        const int rows = MIN(BLOCK_SIDE, shape.height - top);
        const size_t bytes = (size_t)shape.width * rows * 4;
        int ended = 0;
        for (int i = 0; i < FILM_COUNT; i++) ended += !ffmpeg_read(&films[i], strips + room * i, bytes);
        if (ended) return ended == FILM_COUNT ? FILM_ENDED : FRAME_WORSE;
        if (!have_same_alpha(strips + room * FIRST, strips + room * SECOND, bytes)) return FRAME_WORSE;
        add_damage(&first, strips + room * FIRST, strips + room * ORIGINAL, shape, rows);
        add_damage(&second, strips + room * SECOND, strips + room * ORIGINAL, shape, rows);
    }
    const bool is_as_good = second.grain <= fmax(first.grain * MAX_GRAIN_RATIO, UNSEEN_GRAIN) &&
                            second.tint <= first.tint + MAX_EXTRA_TINT;
    return is_as_good ? FRAME_AS_GOOD : FRAME_WORSE;
}

bool gif_looks_as_good(const char *original, const char *first, const char *second, Image shape) {
    g_autofree char *first_input = g_strconcat("-f gif -i ", first, NULL);
    g_autofree char *second_input = g_strconcat("-f gif -i ", second, NULL);
    const char *inputs[FILM_COUNT] = {[ORIGINAL] = original, [FIRST] = first_input, [SECOND] = second_input};
    Ffmpeg films[FILM_COUNT] = {0};
    Error ignored;
    bool ok = true;
    for (int i = 0; ok && i < FILM_COUNT; i++) {
        g_autofree char *line =
            g_strconcat(inputs[i], " -fps_mode passthrough -pix_fmt rgba -f rawvideo pipe:1", NULL);
        ok = ffmpeg_start_line(&films[i], line, -1, STATUS_OUTPUT, &ignored);
    }
    Verdict verdict = ok ? FRAME_AS_GOOD : FRAME_WORSE;
    while (verdict == FRAME_AS_GOOD) verdict = judge_frame(films, shape);
    ok = verdict == FILM_ENDED;
    for (int i = 0; i < FILM_COUNT; i++) {
        ok = ok && ffmpeg_wait(&films[i], STATUS_OUTPUT, &ignored);
        ffmpeg_stop(&films[i]);
    }
    return ok;
}
