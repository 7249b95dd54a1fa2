// Flat bands: gradients, skies, backgrounds. ISA-L continues a run by pointing 258 bytes back, which costs
// nine bits where pointing one pixel back costs two, so its gradients are three to four times libpng's size.
// This writes one block of RFC 1951 in which every match has the same distance.
#include "codec/deflate.h"

#include <glib.h>
#include <string.h>

#define BYTES_PER_TOKEN 100 // on busier input, the other repeats that ISA-L finds are worth more
#define SPARE_TOKENS 1200   // for one busy row, such as the top one
#define SHORTEST_MATCH 3
#define LONGEST_MATCH 258
#define LONGEST_CODE 15
#define END_OF_BLOCK 256
#define SYMBOLS 286
#define ZEROS 18 // the code length symbol for 11 to 138 unused symbols

// A token is a literal byte, or END_OF_BLOCK plus a match's length.
typedef uint16_t Token;

typedef struct {
    uint8_t lengths[SYMBOLS];
    uint16_t bits[SYMBOLS]; // reversed, as they are written
} Code;

typedef struct {
    uint8_t *next;
    uint32_t pending;
    int pending_count;
} BitWriter;

static inline void put_bits(BitWriter *writer, uint32_t bits, int count) {
    writer->pending |= bits << writer->pending_count;
    for (writer->pending_count += count; writer->pending_count >= 8; writer->pending_count -= 8) {
        *writer->next++ = (uint8_t)writer->pending;
        writer->pending >>= 8;
    }
}

static void put_symbol(BitWriter *writer, const Code *code, int symbol) {
    put_bits(writer, code->bits[symbol], code->lengths[symbol]);
}

static size_t match_length(const uint8_t *at, size_t period, size_t most) {
    if (*at != *(at - period)) return 0;
    if (memcmp(at, at - period, most) == 0) return most;
    size_t length = 0;
    while (length + 8 <= most && memcmp(at + length, at + length - period, 8) == 0) length += 8;
    while (at[length] == *(at + length - period)) length++;
    return length;
}

// Returns how many there are, or 0 if they are too many.
static size_t tokenize(DeflateInput input, Token *tokens) {
    const size_t most = MIN(input.size / 16, RUNS_MAX_TOKENS); // which keeps the piece smaller than the input
    size_t count = 0;
    for (size_t i = 0; i < input.size; count++) {
        if (count == most || count > i / BYTES_PER_TOKEN + SPARE_TOKENS) return 0;
        size_t room = MIN(input.size - i, LONGEST_MATCH);
        size_t length = i < input.period ? 0 : match_length(input.bytes + i, input.period, room);
        tokens[count] = length < SHORTEST_MATCH ? input.bytes[i] : (Token)(END_OF_BLOCK + length);
        i += length < SHORTEST_MATCH ? 1 : length;
    }
    return count;
}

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

static inline Spelling spell_token(Token token) {
    if (token < END_OF_BLOCK) return (Spelling){.symbol = token};
    if (token == END_OF_BLOCK + LONGEST_MATCH) return (Spelling){.symbol = SYMBOLS - 1};
    return spell(token - END_OF_BLOCK - SHORTEST_MATCH, 8, END_OF_BLOCK + 1);
}

// Huffman's method, by joining the two lightest trees until one is left. Fails if a code gets too long.
static bool choose_lengths(const uint32_t counts[SYMBOLS], Code *code) {
    int symbols[SYMBOLS];
    int tree_of[SYMBOLS];
    uint32_t weights[SYMBOLS + 1];
    int used = 0;
    for (int symbol = 0; symbol < SYMBOLS; symbol++) {
        if (!counts[symbol]) continue;
        symbols[used] = symbol;
        tree_of[used] = used;
        weights[used++] = counts[symbol];
    }
    weights[used] = UINT32_MAX;
    for (int trees = used; trees > 1; trees--) {
        int lightest = used;
        int second = used;
        for (int i = 0; i < used; i++) {
            if (weights[i] >= weights[second]) continue;
            second = weights[i] < weights[lightest] ? lightest : i;
            if (second != i) lightest = i;
        }
        weights[lightest] += weights[second];
        weights[second] = UINT32_MAX;
        for (int i = 0; i < used; i++) {
            if (tree_of[i] == second) tree_of[i] = lightest;
            if (tree_of[i] == lightest && ++code->lengths[symbols[i]] > LONGEST_CODE) return false;
        }
    }
    return true;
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

// RFC 1951, 3.2.7. The one distance gets a code of one bit.
static void put_header(BitWriter *writer, const Code *code, int distance_symbol) {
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

size_t deflate_runs(DeflateInput input, uint8_t *piece, uint16_t *scratch) {
    const Token *tokens = scratch;
    const size_t count = tokenize(input, scratch);
    uint32_t counts[SYMBOLS] = {[END_OF_BLOCK] = 1};
    for (size_t i = 0; i < count; i++) counts[spell_token(tokens[i]).symbol]++;
    Code code = {.lengths = {0}};
    if (count == 0 || !choose_lengths(counts, &code)) return 0;
    assign_bits(&code, SYMBOLS);

    const Spelling distance = spell((int)input.period - 1, 4, 0);
    BitWriter writer = {.next = piece};
    put_header(&writer, &code, distance.symbol);
    for (size_t i = 0; i < count; i++) {
        Spelling token = spell_token(tokens[i]);
        put_symbol(&writer, &code, token.symbol);
        if (token.symbol < END_OF_BLOCK) continue;
        put_bits(&writer, (uint32_t)token.extra, token.extra_count);
        put_bits(&writer, (uint32_t)distance.extra << 1, 1 + distance.extra_count);
    }
    put_symbol(&writer, &code, END_OF_BLOCK);
    put_bits(&writer, 0, 3); // an empty stored block, to end on a whole byte
    put_bits(&writer, 0, -writer.pending_count & 7);
    put_bits(&writer, 0, 16);
    put_bits(&writer, 0xffff, 16);
    return (size_t)(writer.next - piece);
}
