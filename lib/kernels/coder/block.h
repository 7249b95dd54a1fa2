// A work-group's block, which is read in words of eight bytes.

// PoCL 3 can give a static function that is not inlined another copy of a kernel's local array. Oclgrind
// cannot run what inlining leaves, so its test has another definition.
#ifndef INLINE
#define INLINE static inline __attribute__((always_inline))
#endif

#define GROUP_KERNEL kernel __attribute__((reqd_work_group_size(CODER_GROUP, 1, 1)))

// Shares the numbers below `end` among the work-items.
#define FOR_EACH_OWN(index, end) for (uint index = get_local_id(0); index < (end); index += CODER_GROUP)

typedef struct {
    global const ulong *words;
    uint size;    // 0 for a block beyond the end of the last strip
    uint history; // the bytes before it in its strip
    bool ends_strip;
} Block;

INLINE uint size_of_strip(CoderBatch batch, uint strip) {
    return strip + 1 == batch.strip_count ? batch.last_strip_bytes : batch.strip_bytes;
}

INLINE Block own_block(global const uchar *strips, CoderBatch batch) {
    uint strip = get_group_id(0) / batch.blocks_a_strip;
    Block block;
    block.history = get_group_id(0) % batch.blocks_a_strip * CODER_BLOCK_BYTES;
    uint rest = sub_sat(size_of_strip(batch, strip), block.history);
    block.size = min(rest, (uint)CODER_BLOCK_BYTES);
    block.ends_strip = rest <= CODER_BLOCK_BYTES;
    block.words = (global const ulong *)(strips + (size_t)strip * batch.strip_stride +
                                         (block.size ? block.history : 0));
    return block;
}

INLINE uint words_in(Block block) {
    return (block.size + 7) / 8;
}

// A bit for each byte of a word that lies in the block.
INLINE uint bytes_present(Block block, uint word) {
    return (1u << min(sub_sat(block.size, word * 8), 8u)) - 1;
}

INLINE uint lowest_bit(ulong bits) {
    return 63 - (uint)clz(bits & -bits);
}
