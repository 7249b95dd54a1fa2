// Writes a block's piece. Each work-item takes a span of the block: it counts its bits, and then writes them
// after those of the spans before it.

#define SPAN_WORDS (CODER_BLOCK_BYTES / 8 / CODER_GROUP)
#define IDAT 0x54414449

INLINE void put_span(BitWriter *writer, Block block, local const ulong *matched, local const uint *codes,
                     Spelling distance) {
    uint first = get_local_id(0) * SPAN_WORDS;
    uint end = min(first + SPAN_WORDS, words_in(block));
    for (uint word = first; word < end; word++) {
        Tokens tokens = tokens_in(block, matched, word);
#pragma unroll
        for (uint i = 0; i < 8; i += 2) {
            uint code = tokens.literals >> i & 1 ? codes[(uint)(tokens.bytes >> i * 8) & 255] : 0;
            uint next = tokens.literals >> i & 2 ? codes[(uint)(tokens.bytes >> (i * 8 + 8)) & 255] : 0;
            put_bits(writer, (code & 0xffff) | (next & 0xffff) << (code >> 16), (code >> 16) + (next >> 16));
        }
        for (uint run = tokens.run; run > 0; run -= first_match(run)) {
            Spelling length = spell_length(first_match(run));
            put_code(writer, codes[length.symbol]);
            put_bits(writer, length.extra | distance.extra << (length.extra_count + 1),
                     length.extra_count + 1 + distance.extra_count);
        }
    }
}

INLINE uint big_endian(uint number) {
    return as_uint(as_uchar4(number).wzyx);
}

// `rows` are the strips before prediction.
GROUP_KERNEL void write_pieces(global const uchar *strips, global const BlockPlan *plans,
                               global const uchar *report, global const uchar *rows, global uchar *output,
                               CoderBatch batch) {
    local ulong matched[CODER_MASKS];
    local uint codes[CODER_SYMBOLS], span_bits[CODER_GROUP], crc;
    Block block = own_block(strips, batch);
    global const BlockPlan *plan = plans + get_group_id(0);
    global uint *words = (global uint *)(output + plan->offset);
    uint word_count =
        (((global const CodedBlock *)(report + FAULT_BYTES))[get_group_id(0)].coded_bytes + 3) / 4;
    uint item = get_local_id(0);
    bool is_coded = block.size > 0 && !plan->is_stored;
    bool is_chunk = block.size > 0 && batch.is_png;
    Spelling distance = spell_distance(plan->distance);

    global const uint *plain = plan->is_stored ? (global const uint *)own_block(rows, batch).words : 0;
    FOR_EACH_OWN (i, word_count) words[i] = plain ? plain[i] : 0;
    FOR_EACH_OWN (symbol, CODER_SYMBOLS) codes[symbol] = plan->codes[symbol];
    load_matched(plan, matched);
    if (item == 0) crc = 0;
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);

    BitWriter counter = bit_writer(0, 0);
    if (is_coded) put_span(&counter, block, matched, codes, distance);
    span_bits[item] = counter.position;
    barrier(CLK_LOCAL_MEM_FENCE);

    if (is_coded) {
        BitWriter writer = bit_writer(words, plan->first_bit);
        for (uint other = 0; other < item; other++) writer.position += span_bits[other];
        if (item == 0) {
            writer.position = 0;
            put_header(&writer, batch, block, codes, plan->distance);
        }
        put_span(&writer, block, matched, codes, distance);
        if (item == CODER_GROUP - 1) put_ending(&writer, batch, block, codes);
        flush_bits(&writer);
    }
    if (is_chunk && item == 0) {
        words[0] = big_endian((word_count - 3) * 4);
        words[1] = IDAT;
    }
    barrier(CLK_GLOBAL_MEM_FENCE);

    if (is_chunk) atomic_xor(&crc, share_of_crc(words + 1, word_count - 2));
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    if (is_chunk && item == 0) words[word_count - 1] = big_endian(~crc);
}
