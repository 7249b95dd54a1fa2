// Strips whose filtered bytes are grain: the rounding of a smooth picture, or a path tracer's noise.
// Searching that for repeats costs ISA-L a wrong branch every few bytes and gains nothing. This looks for
// none but whole words of zeros, and gives every other byte its Huffman code, several times as fast.
#include "codec/deflate.h"
#include "codec/deflate_block.h"

#define WORD 8
#define GROUP_WORDS                                                                                          \
    32 // a run of zeros ends with its group: it is a zero, and a match one byte back for the rest
#define GROUP ((size_t)WORD * GROUP_WORDS)
#define SPARE_ROOM 1024 // for the header, or for one group and the end
#define LARGER_ALLOWED 1.1
// No symbol is taken to be rarer than this, which bounds the codes' length and covers those that an excerpt
// lacks.
#define RAREST 4096

typedef struct {
    Code code;
    Bits runs[GROUP_WORDS + 1];
    Bits pairs[256]; // of two bytes from -8 to 7, by their low halves
} Tables;

static inline uint64_t word_at(const uint8_t *group, int index) {
    uint64_t word = 0;
    memcpy(&word, group + (ptrdiff_t)index * WORD, WORD);
    return GUINT64_FROM_LE(word);
}

// Walking this mask, and not the words, leaves no branch that depends on the picture.
static inline uint32_t busy_words(const uint8_t *group) {
    uint32_t mask = 0;
    for (int i = GROUP_WORDS - 1; i >= 0; i--) mask = 2 * mask + (word_at(group, i) != 0);
    return mask;
}

static void count_group(const uint8_t *group, uint32_t literals[END_OF_BLOCK],
                        uint32_t runs[GROUP_WORDS + 1]) {
    int next = 0;
    for (uint32_t mask = busy_words(group); mask; mask &= mask - 1) {
        int index = __builtin_ctz(mask);
        runs[index - next]++;
        for (int i = 0; i < WORD; i++) literals[group[index * WORD + i]]++;
        next = index + 1;
    }
    runs[GROUP_WORDS - next]++;
}

// Returns how many bits the excerpt would take, or 0 if no code fits.
static size_t choose_code(DeflateInput excerpt, Tables *tables) {
    uint32_t literals[END_OF_BLOCK] = {0};
    uint32_t runs[GROUP_WORDS + 1] = {0};
    for (size_t at = 0; at + GROUP <= excerpt.size; at += GROUP)
        count_group(excerpt.bytes + at, literals, runs);
    uint32_t counts[SYMBOLS] = {0};
    uint32_t total = 1;
    for (int symbol = 0; symbol < END_OF_BLOCK; symbol++) total += literals[symbol];
    for (int run = 1; run <= GROUP_WORDS; run++) total += 2 * runs[run];
    for (int symbol = 0; symbol < END_OF_BLOCK; symbol++)
        counts[symbol] = MAX(literals[symbol] * RAREST, total);
    counts[END_OF_BLOCK] = total;
    for (int run = 1; run <= GROUP_WORDS; run++) {
        counts[0] += runs[run] * RAREST;
        counts[match_symbol(run * WORD - 1)] += MAX(runs[run] * RAREST, total);
    }
    const Code *code = &tables->code;
    if (!code_choose(counts, &tables->code)) return 0;

    size_t bits = 1;
    for (int symbol = 0; symbol < END_OF_BLOCK; symbol++)
        bits += (size_t)literals[symbol] * code->lengths[symbol];
    tables->runs[0] = (Bits){0};
    for (int run = 1; run <= GROUP_WORDS; run++) {
        tables->runs[run] = join_bits(symbol_bits(code, 0), match_bits(code, run * WORD - 1, 1));
        bits += (size_t)runs[run] * tables->runs[run].count;
    }
    for (int pair = 0; pair < 256; pair++)
        tables->pairs[pair] = join_bits(symbol_bits(code, (uint8_t)(((pair & 15) ^ 8) - 8)),
                                        symbol_bits(code, (uint8_t)(((pair >> 4) ^ 8) - 8)));
    return bits;
}

static inline Bits four_bytes(const Code *code, uint64_t bytes) {
    return join_bits(
        join_bits(symbol_bits(code, (uint8_t)bytes), symbol_bits(code, (uint8_t)(bytes >> 8))),
        join_bits(symbol_bits(code, (uint8_t)(bytes >> 16)), symbol_bits(code, (uint8_t)(bytes >> 24))));
}

static inline void put_word(BitWriter *writer, const Tables *tables, Bits run, uint64_t word) {
    const uint64_t high_halves = 0xf0f0f0f0f0f0f0f0;
    Bits first;
    Bits second;
    if (((word ^ word << 1) & high_halves) == 0) { // each byte's top five bits are alike
        uint64_t halves = word & ~high_halves;
        halves |= halves >> 4;
        first = join_bits(tables->pairs[(uint8_t)halves], tables->pairs[(uint8_t)(halves >> 16)]);
        second = join_bits(tables->pairs[(uint8_t)(halves >> 32)], tables->pairs[(uint8_t)(halves >> 48)]);
    } else {
        first = four_bytes(&tables->code, word);
        second = four_bytes(&tables->code, word >> 32);
    }
    if (run.count + first.count + second.count <= MOST_BITS) {
        Bits all = join_bits(run, join_bits(first, second));
        put_bits(writer, all.bits, all.count);
        return;
    }
    put_bits(writer, run.bits, run.count);
    put_bits(writer, first.bits, first.count);
    put_bits(writer, second.bits, second.count);
}

// Returns where it stopped: after the last whole group, or earlier if the room ran out.
#ifdef __x86_64__
__attribute__((target_clones("arch=x86-64-v3", "default"))) // for shifts that leave the flags alone
#endif
static size_t
put_groups(BitWriter *shared, const Tables *tables, DeflateInput input, const uint8_t *full) {
    BitWriter writer = *shared; // in registers
    size_t at = 0;
    for (; at + GROUP <= input.size && writer.next < full; at += GROUP) {
        int next = 0;
        for (uint32_t mask = busy_words(input.bytes + at); mask; mask &= mask - 1) {
            int index = __builtin_ctz(mask);
            put_word(&writer, tables, tables->runs[index - next], word_at(input.bytes + at, index));
            next = index + 1;
        }
        put_bits(&writer, tables->runs[GROUP_WORDS - next].bits, tables->runs[GROUP_WORDS - next].count);
    }
    *shared = writer;
    return at;
}

size_t deflate_grain(DeflateInput input, DeflateInput excerpt, size_t excerpt_rival, uint8_t *piece,
                     size_t room) {
    Tables tables;
    size_t excerpt_bits = choose_code(excerpt, &tables);
    if (!excerpt_bits || (double)excerpt_bits > 8 * LARGER_ALLOWED * (double)excerpt_rival ||
        room < 4 * (size_t)SPARE_ROOM)
        return 0;
    BitWriter writer = {.next = piece};
    block_begin(&writer, &tables.code, 1);
    size_t at = put_groups(&writer, &tables, input, piece + MIN(room - (size_t)2 * SPARE_ROOM, input.size));
    if (at + GROUP <= input.size) return 0;
    for (; at < input.size; at++)
        put_bits(&writer, tables.code.bits[input.bytes[at]], tables.code.lengths[input.bytes[at]]);
    block_end(&writer, &tables.code);
    return (size_t)(writer.next - piece);
}
