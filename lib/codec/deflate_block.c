#include "codec/deflate_block.h"

#include <stdlib.h>

#define ZEROS 18 // the code length symbol for 11 to 138 unused symbols

typedef struct {
    int symbol, extra, extra_count;
} Spelling;

// RFC 1951, 3.2.5: after `group` plain symbols, each `group` / 2 of them take one more extra bit.
static Spelling spell(int value, int group, int first_symbol) {
    int extra_count = 0;
    while (value >> extra_count >= group) extra_count++;
    return (Spelling){first_symbol + extra_count * group / 2 + (value >> extra_count),
                      value & ((1 << extra_count) - 1), extra_count};
}

static Spelling spell_length(int length) {
    if (length == LONGEST_MATCH) return (Spelling){.symbol = SYMBOLS - 1};
    return spell(length - SHORTEST_MATCH, 8, END_OF_BLOCK + 1);
}

static Spelling spell_distance(int distance) {
    return spell(distance - 1, 4, 0);
}

int match_symbol(int length) {
    return spell_length(length).symbol;
}

Bits match_bits(const Code *code, int length, int distance) {
    Spelling size = spell_length(length);
    Spelling reach = spell_distance(distance);
    Bits bits =
        join_bits(symbol_bits(code, size.symbol), (Bits){(uint64_t)size.extra, (unsigned)size.extra_count});
    return join_bits(bits, (Bits){(uint64_t)reach.extra << 1, 1 + (unsigned)reach.extra_count});
}

// RFC 1951, 3.2.2: codes count upward in order of length, then of symbol.
static void assign_bits(Code *code, int symbol_count) {
    unsigned next = 0;
    for (int length = 1; length <= LONGEST_CODE; length++, next <<= 1) {
        for (int symbol = 0; symbol < symbol_count; symbol++) {
            if (code->lengths[symbol] != length) continue;
            for (int bit = 0; bit < length; bit++)
                code->bits[symbol] |= (next >> bit & 1) << (length - 1 - bit);
            next++;
        }
    }
}

static int rising(const void *a, const void *b) {
    return (*(const uint64_t *)a > *(const uint64_t *)b) - (*(const uint64_t *)a < *(const uint64_t *)b);
}

// Joins the two lightest trees until one is left. Joined trees come in order of weight, so with the leaves
// sorted the lightest is always at the head of one of the two lists.
bool code_choose(const uint32_t counts[SYMBOLS], Code *code) {
    uint64_t leaves[SYMBOLS]; // the count above the symbol
    int used = 0;
    for (int symbol = 0; symbol < SYMBOLS; symbol++)
        if (counts[symbol]) leaves[used++] = (uint64_t)counts[symbol] << 16 | (uint64_t)symbol;
    qsort(leaves, (size_t)used, sizeof *leaves, rising);
    uint64_t weights[2 * SYMBOLS] = {0};
    int parents[2 * SYMBOLS] = {0};
    for (int i = 0; i < used; i++) weights[i] = leaves[i] >> 16;
    for (int joined = used, leaf = 0, tree = used; joined < 2 * used - 1; joined++) {
        for (int side = 0; side < 2; side++) {
            int lightest =
                leaf < used && (tree == joined || weights[leaf] <= weights[tree]) ? leaf++ : tree++;
            weights[joined] += weights[lightest];
            parents[lightest] = joined;
        }
    }
    *code = (Code){.lengths = {0}};
    int depths[2 * SYMBOLS] = {0};
    for (int node = 2 * used - 3; node >= 0; node--) {
        depths[node] = depths[parents[node]] + 1;
        if (depths[node] > LONGEST_CODE) return false;
        if (node < used) code->lengths[leaves[node] & 0xffff] = (uint8_t)depths[node];
    }
    assign_bits(code, SYMBOLS);
    return true;
}

static void put_symbol(BitWriter *writer, const Code *code, int symbol) {
    put_bits(writer, code->bits[symbol], code->lengths[symbol]);
}

// RFC 1951, 3.2.7. The one distance gets a code of one bit.
void block_begin(BitWriter *writer, const Code *code, int distance) {
    const int distance_symbol = spell_distance(distance).symbol;
    static const uint8_t order[] = {16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15};
    Code meta = {.lengths = {2, 5, 5, 5, 5, 5, 5, 5, 5, 5, 5, 5, 5, 5, 5, 5, 5, 0, 2}};
    assign_bits(&meta, G_N_ELEMENTS(order));
    put_bits(writer, 2 << 1, 3); // not the last block; it brings its own codes
    put_bits(writer, SYMBOLS - 257, 5);
    put_bits(writer, (uint32_t)distance_symbol, 5);
    put_bits(writer, G_N_ELEMENTS(order) - 4, 4);
    for (size_t i = 0; i < G_N_ELEMENTS(order); i++) put_bits(writer, meta.lengths[order[i]], 3);
    for (int symbol = 0; symbol < SYMBOLS;) {
        int zeros = 0;
        while (zeros < 138 && symbol + zeros < SYMBOLS && !code->lengths[symbol + zeros]) zeros++;
        put_symbol(writer, &meta, zeros >= 11 ? ZEROS : code->lengths[symbol]);
        if (zeros >= 11) put_bits(writer, (uint32_t)zeros - 11, 7);
        symbol += zeros >= 11 ? zeros : 1;
    }
    for (int symbol = 0; symbol <= distance_symbol; symbol++)
        put_symbol(writer, &meta, symbol == distance_symbol);
}

void block_end(BitWriter *writer, const Code *code) {
    put_symbol(writer, code, END_OF_BLOCK);
    put_bits(writer, 0, 3); // an empty stored block
    put_bits(writer, 0, -writer->pending_count & 7);
    put_bits(writer, 0xffff0000, 32);
}
