// Writes the bits of a piece, or only counts them. Many work-items write one piece, each from its own
// position, into words that start as zeros.

#define CHUNK_HEAD_BITS 64 // an IDAT's length and type
#define STREAM_HEAD 0x0178 // RFC 1950: deflate, with the whole window
#define MANY_ZEROS 18      // the symbol for 11 to 138 unused symbols

typedef struct {
    global uint *words; // 0 to count
    uint position;      // in bits
    ulong pending;      // the word that the position is in
} BitWriter;

INLINE BitWriter bit_writer(global uint *words, uint position) {
    BitWriter writer = {words, position, 0};
    return writer;
}

// At most 32 bits.
INLINE void put_bits(BitWriter *writer, uint bits, uint count) {
    if (writer->words) {
        uint used = writer->position % 32;
        writer->pending |= (ulong)bits << used;
        if (used + count >= 32) {
            atomic_or(writer->words + writer->position / 32, (uint)writer->pending);
            writer->pending >>= 32;
        }
    }
    writer->position += count;
}

INLINE void flush_bits(BitWriter *writer) {
    if (writer->pending) atomic_or(writer->words + writer->position / 32, (uint)writer->pending);
}

INLINE void put_code(BitWriter *writer, uint code) {
    put_bits(writer, code & 0xffff, code >> 16);
}

// Deflate writes a code from its highest bit.
INLINE uint code_of(uint number, uint length) {
    uint reversed = 0;
    for (uint i = 0; i < length; i++) reversed = reversed << 1 | (number >> i & 1);
    return length << 16 | reversed;
}

// In the header's own code, which is fixed, 0 and MANY_ZEROS have two bits, and 1 to 16 have five.
INLINE void put_length(BitWriter *writer, uint length) {
    put_code(writer, length ? code_of(15 + length, 5) : code_of(0, 2));
}

INLINE void put_zeros(BitWriter *writer, uint count) {
    while (count >= 11) {
        uint taken = min(count, 138u);
        put_bits(writer, (code_of(1, 2) & 3) | (taken - 11) << 2, 2 + 7);
        count -= taken;
    }
    put_bits(writer, 0, 2 * count);
}

// RFC 1951, 3.2.7. The one distance gets a code of one bit.
INLINE void put_header(BitWriter *writer, CoderBatch batch, Block block, local const uint *codes,
                       uint distance) {
    uint distance_symbol = spell_distance(distance).symbol;
    if (batch.is_png) writer->position += CHUNK_HEAD_BITS;
    if (!batch.is_png && block.history == 0) put_bits(writer, STREAM_HEAD, 16);
    put_bits(writer, 2 << 1, 3); // not the last block; it brings its own codes
    put_bits(writer, (CODER_SYMBOLS - 257) | distance_symbol << 5 | (19 - 4) << 10, 5 + 5 + 4);
    // The header's own code, an octal digit each from the right: 16, 17, 18, 0, and then 1 to 15 mixed.
    put_bits(writer, 05555552205, 3 * 10);
    put_bits(writer, 0555555555, 3 * 9);

    uint zeros = 0;
    for (uint symbol = 0; symbol < CODER_SYMBOLS; symbol++) {
        uint length = codes[symbol] >> 16;
        if (length) put_zeros(writer, zeros);
        if (length) put_length(writer, length);
        zeros = length ? 0 : zeros + 1;
    }
    put_zeros(writer, zeros + distance_symbol);
    put_length(writer, 1);
}

// Ends the piece at a whole word, so that no two work-groups share one. It leaves room for the CRC of a
// chunk, or for the checksum of a stream.
INLINE void put_ending(BitWriter *writer, CoderBatch batch, Block block, local const uint *codes) {
    bool ends_stream = !batch.is_png && block.ends_strip;
    put_code(writer, codes[END_OF_BLOCK]);
    while ((writer->position + 3 + 7) / 8 % 4 != (ends_stream ? 2 : 0))
        put_bits(writer, 1 << 1, 3 + 7); // an empty block with the fixed codes
    put_bits(writer, 0, 3);              // an empty stored block, which ends at a whole byte
    put_bits(writer, 0, -writer->position % 8);
    put_bits(writer, 0xffff0000, 32);
    if (ends_stream) put_bits(writer, 1 | 1 << 1, 16); // an empty last block
    if (ends_stream || batch.is_png) put_bits(writer, 0, 32);
}
