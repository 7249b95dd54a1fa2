// The literals and matches of a block, as RFC 1951 spells them.

#define SHORTEST_MATCH 3
#define LONGEST_MATCH 258
#define END_OF_BLOCK 256

// No run is shorter than a word. So a word has some literals, and then at most one run starts in it.
typedef struct {
    ulong bytes;
    uint literals; // a bit for each byte that is one
    uint run;      // its length, or 0
} Tokens;

typedef struct {
    uint symbol, extra, extra_count;
} Spelling;

INLINE void load_matched(global const BlockPlan *plan, local ulong *matched) {
    FOR_EACH_OWN (mask, CODER_MASKS) matched[mask] = plan->matched[mask];
}

INLINE uint end_of_run(local const ulong *matched, uint start) {
    uint mask = start / 64;
    ulong literals = ~matched[mask] >> start % 64 << start % 64;
    while (!literals && ++mask < CODER_MASKS) literals = ~matched[mask];
    return mask * 64 + (literals ? lowest_bit(literals) : 0);
}

INLINE Tokens tokens_in(Block block, local const ulong *matched, uint word) {
    local const uchar *marks = (local const uchar *)matched;
    uint here = marks[word];
    uint starts = here & ~(here << 1 | (word > 0 ? marks[word - 1] >> 7 : 0));
    Tokens tokens;
    tokens.literals = ~here & bytes_present(block, word);
    tokens.bytes = tokens.literals ? block.words[word] : 0;
    tokens.run = 0;
    if (starts) {
        uint start = word * 8 + lowest_bit(starts);
        tokens.run = end_of_run(matched, start) - start;
    }
    return tokens;
}

// The first match of a run, which leaves enough for the next.
INLINE uint first_match(uint run) {
    return run <= LONGEST_MATCH ? run : min(run - SHORTEST_MATCH, (uint)LONGEST_MATCH);
}

// Section 3.2.5: the first values have a symbol each, and then each doubling takes one more extra bit.
INLINE Spelling spell(uint value, uint plain_bits, uint first_symbol) {
    Spelling spelling;
    spelling.extra_count = sub_sat(32 - clz(value), plain_bits);
    spelling.symbol =
        first_symbol + (spelling.extra_count << (plain_bits - 1)) + (value >> spelling.extra_count);
    spelling.extra = value & ((1u << spelling.extra_count) - 1);
    return spelling;
}

INLINE Spelling spell_length(uint length) {
    return length == LONGEST_MATCH ? spell(0, 3, CODER_SYMBOLS - 1)
                                   : spell(length - SHORTEST_MATCH, 3, END_OF_BLOCK + 1);
}

INLINE Spelling spell_distance(uint distance) {
    return spell(distance - 1, 2, 0);
}
