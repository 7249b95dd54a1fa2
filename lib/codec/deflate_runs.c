// Flat strips: gradients, skies, backgrounds. ISA-L continues a run by pointing 258 bytes back, which costs
// nine bits where pointing one pixel back costs two, so its gradients are three to four times libpng's size.
#include "codec/deflate.h"
#include "codec/deflate_block.h"

#define BYTES_PER_TOKEN 100 // on busier input, the other repeats that ISA-L finds are worth more
#define SPARE_TOKENS 1200   // for one busy row, such as the top one

// A token is a literal byte, or END_OF_BLOCK plus a match's length.
typedef uint16_t Token;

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

size_t deflate_runs(DeflateInput input, uint8_t *piece, uint16_t *scratch) {
    const Token *tokens = scratch;
    const size_t count = tokenize(input, scratch);
    uint32_t counts[SYMBOLS] = {[END_OF_BLOCK] = 1};
    for (size_t i = 0; i < count; i++)
        counts[tokens[i] < END_OF_BLOCK ? tokens[i] : match_symbol(tokens[i] - END_OF_BLOCK)]++;
    Code code;
    if (count == 0 || !code_choose(counts, &code)) return 0;

    BitWriter writer = {.next = piece};
    block_begin(&writer, &code, (int)input.period);
    for (size_t i = 0; i < count; i++) {
        Bits bits = tokens[i] < END_OF_BLOCK ? symbol_bits(&code, tokens[i])
                                             : match_bits(&code, tokens[i] - END_OF_BLOCK, (int)input.period);
        put_bits(&writer, bits.bits, bits.count);
    }
    block_end(&writer, &code);
    return (size_t)(writer.next - piece);
}
