// Pieces of a zlib stream (RFC 1950 and 1951) that are made independently and join by concatenation:
// DEFLATE_HEAD, any number of pieces, deflate_tail().
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define DEFLATE_HEAD "\x78\x01"
#define DEFLATE_HEAD_BYTES 2
#define DEFLATE_TAIL_BYTES 6

typedef struct {
    const uint8_t *bytes;
    size_t size;
    size_t period; // the distance at which bytes are likeliest to repeat, 1 to 8: a pixel's size
} DeflateInput;

size_t deflate_scratch_bytes(void);

// The room that a piece needs, with the head and the tail.
size_t deflate_bound(size_t size);

// Returns the piece's size. `small` spends about thirty times as long.
size_t deflate_piece(DeflateInput input, bool small, uint8_t *piece, void *scratch);

typedef enum { CODER_RUNS, CODER_GRAIN, CODER_ISAL, CODER_ZLIB, CODER_ZLIB_BEST, CODER_COUNT } DeflateCoder;

// For tests: the piece that one coder makes, whether or not deflate_piece() would choose it. Returns 0 if the
// coder cannot take this input.
size_t deflate_piece_by(DeflateCoder coder, DeflateInput input, uint8_t *piece, void *scratch);

// The Adler-32 of a piece's input.
uint32_t deflate_checksum(DeflateInput input);

void deflate_tail(uint32_t checksum, uint8_t tail[DEFLATE_TAIL_BYTES]);

// A piece for input that is nearly all runs, or 0 for other input. `scratch` has room for RUNS_MAX_TOKENS.
size_t deflate_runs(DeflateInput input, uint8_t *piece, uint16_t *scratch);

#define RUNS_MAX_TOKENS (1 << 17)

// A piece for input with few repeats but zeros, or 0 if that way would not bring `excerpt`, a part of the
// input of at most GRAIN_EXCERPT_BYTES, near the size that a rival brought it to.
size_t deflate_grain(DeflateInput input, DeflateInput excerpt, size_t excerpt_rival, uint8_t *piece,
                     size_t room);

#define GRAIN_EXCERPT_BYTES (8 << 10) // a twentieth of a strip
