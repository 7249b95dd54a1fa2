// One block of RFC 1951 with codes of its own, in which every match has the same distance.
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#define SHORTEST_MATCH 3
#define LONGEST_MATCH 258
#define END_OF_BLOCK 256
#define SYMBOLS 286
#define MOST_BITS 56    // that put_bits() takes
#define LONGEST_CODE 14 // one less than is allowed, so that four fit in one put_bits()

typedef struct {
    uint8_t lengths[SYMBOLS];
    uint16_t bits[SYMBOLS]; // reversed, as they are written
} Code;

// It stores eight bytes at a time, so it needs that much room beyond the end.
typedef struct {
    uint8_t *next;
    uint64_t pending;
    unsigned pending_count;
} BitWriter;

typedef struct {
    uint64_t bits;
    unsigned count; // at most MOST_BITS
} Bits;

static inline void put_bits(BitWriter *writer, uint64_t bits, unsigned count) {
    writer->pending |= bits << writer->pending_count;
    writer->pending_count += count;
    memcpy(writer->next, &(uint64_t){GUINT64_TO_LE(writer->pending)}, sizeof(uint64_t));
    writer->next += writer->pending_count / 8;
    writer->pending >>= writer->pending_count & ~7U;
    writer->pending_count %= 8;
}

static inline Bits symbol_bits(const Code *code, int symbol) {
    return (Bits){code->bits[symbol], code->lengths[symbol]};
}

static inline Bits join_bits(Bits first, Bits second) {
    return (Bits){first.bits | second.bits << first.count, first.count + second.count};
}

int match_symbol(int length);
Bits match_bits(const Code *code, int length, int distance);

// Huffman's code for the symbols whose count is not 0, of which there are at least two. Fails if one gets too
// long.
bool code_choose(const uint32_t counts[SYMBOLS], Code *code);

void block_begin(BitWriter *writer, const Code *code, int distance);

// Also brings the piece to a whole byte.
void block_end(BitWriter *writer, const Code *code);
