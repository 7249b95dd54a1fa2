// Every piece, from the chosen coder and from each forced one, must give its input back through zlib.
//
// The coders part ways only at tens of kilobytes, so the fuzzer's bytes are a script for making such input.
// These letters take a decimal number, and any other byte stands for itself:
//   p  the period            a  the amplitude of noise     s  also try the slow, small ways
//   z  so many zeros         r  repeats, one period back   n  bytes of noise
//   g  bytes of which each value is half as likely as the last, for long codes
#include "codec/deflate.h"

#include <glib.h>
#include <string.h>
#include <zlib.h>

enum { MAX_INPUT_BYTES = 64 << 10, MAX_PERIOD = 8 };

typedef struct {
    uint8_t bytes[MAX_INPUT_BYTES];
    size_t size, period;
    unsigned amplitude;
    uint32_t random;
    bool small;
} Strip;

static uint32_t next_random(Strip *strip) {
    strip->random ^= strip->random << 13;
    strip->random ^= strip->random >> 17;
    strip->random ^= strip->random << 5;
    return strip->random;
}

static uint8_t next_byte(Strip *strip, uint8_t letter) {
    switch (letter) {
    case 'z': return 0;
    case 'r': return strip->size < strip->period ? 0 : strip->bytes[strip->size - strip->period];
    case 'n': return (uint8_t)(next_random(strip) % (2 * strip->amplitude + 1) - strip->amplitude);
    case 'g': return (uint8_t)(1 + __builtin_ctz(next_random(strip)));
    default: return letter;
    }
}

static void follow_script(const uint8_t *script, const uint8_t *end, Strip *strip) {
    while (script < end) {
        const uint8_t letter = *script++;
        const bool takes_number = letter && strchr("paszrng", letter);
        size_t number = takes_number ? 0 : 1;
        for (; takes_number && script < end && g_ascii_isdigit(*script); script++)
            number = MIN(10 * number + (size_t)(*script - '0'), MAX_INPUT_BYTES);
        if (letter == 'p') {
            strip->period = CLAMP(number, 1, MAX_PERIOD);
        } else if (letter == 'a') {
            strip->amplitude = (unsigned)number;
        } else if (letter == 's') {
            strip->small = true;
        } else {
            for (; number > 0 && strip->size < MAX_INPUT_BYTES; number--, strip->size++)
                strip->bytes[strip->size] = next_byte(strip, letter);
        }
    }
}

// The piece goes in twice, since it must also join its neighbours.
static void check_piece(DeflateInput input, const uint8_t *piece, size_t size) {
    g_assert(DEFLATE_HEAD_BYTES + size + DEFLATE_TAIL_BYTES <= deflate_bound(input.size));
    uint8_t tail[DEFLATE_TAIL_BYTES];
    uLong checksum = deflate_checksum(input);
    deflate_tail((uint32_t)adler32_combine(checksum, checksum, (z_off_t)input.size), tail);
    g_autoptr(GByteArray) stream = g_byte_array_new();
    g_byte_array_append(stream, (const uint8_t *)DEFLATE_HEAD, DEFLATE_HEAD_BYTES);
    g_byte_array_append(stream, piece, size);
    g_byte_array_append(stream, piece, size);
    g_byte_array_append(stream, tail, sizeof tail);

    uLongf inflated_size = 2 * input.size;
    uLong consumed = stream->len;
    g_autofree uint8_t *inflated = g_malloc(inflated_size);
    g_assert(uncompress2(inflated, &inflated_size, stream->data, &consumed) == Z_OK);
    g_assert(inflated_size == 2 * input.size && consumed == stream->len);
    g_assert(memcmp(inflated, input.bytes, input.size) == 0);
    g_assert(memcmp(inflated + input.size, input.bytes, input.size) == 0);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Strip strip = {.period = 3, .amplitude = 4, .random = 1};
    follow_script(data, data + size, &strip);
    if (strip.size == 0) return 0;
    // These have no slack, so that a sanitizer sees one byte too many.
    g_autofree uint8_t *bytes = g_memdup2(strip.bytes, strip.size);
    g_autofree uint8_t *piece = g_malloc(deflate_bound(strip.size) - DEFLATE_HEAD_BYTES - DEFLATE_TAIL_BYTES);
    g_autofree void *scratch = g_malloc(deflate_scratch_bytes());
    const DeflateInput input = {bytes, strip.size, strip.period};

    check_piece(input, piece, deflate_piece(input, strip.small, piece, scratch));
    for (DeflateCoder coder = 0; coder < (strip.small ? CODER_COUNT : CODER_ZLIB); coder++) {
        size_t piece_size = deflate_piece_by(coder, input, piece, scratch);
        if (piece_size) check_piece(input, piece, piece_size);
    }
    return 0;
}
