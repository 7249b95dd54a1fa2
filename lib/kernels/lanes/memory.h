// Reads and writes at addresses. A masked lane reads zeros of our own in place of the kernel's memory.

typedef ushort __attribute__((may_alias, aligned(1))) rc_short_in_memory;
typedef uint __attribute__((may_alias, aligned(1))) rc_word_in_memory;
typedef uint4 __attribute__((may_alias, aligned(1))) rc_words_in_memory;

// Reads with one address and several offsets share the work on the lanes' addresses. An offset is under 256.
constant uint4 rc_nothing[17] = {0};

#define RC_WORD(address, index) ((global rc_word_in_memory *)(address))[index]

// clang-format off
RC_INLINE void rc_write(ulong to, uint a, uint b) { RC_WORD(to, 0) = a, RC_WORD(to, 1) = b; }
RC_INLINE void rc_write(ulong to, uint a, uint b, uint c) { rc_write(to, a, b), RC_WORD(to, 2) = c; }
RC_INLINE void rc_write(ulong to, uint a, uint b, uint c, uint d) { rc_write(to, a, b, c), RC_WORD(to, 3) = d; }

// Each is named by the number of its results, and the bytes of each.
RC_INLINE void rc_read_1x1(int mask, ulong from, uint offset, uint *a) { *a = *(global uchar *)(from + offset); }
RC_INLINE void rc_read_1x2(int mask, ulong from, uint offset, uint *a) { *a = *(global rc_short_in_memory *)(from + offset); }
RC_INLINE void rc_read_1x4(int mask, ulong from, uint offset, uint *a) { *a = RC_WORD(from + offset, 0); }

RC_INLINE RC_TYPE(ulong) rc_addresses(rc_truth mask, RC_TYPE(ulong) from) {
    return rc_select(mask, from, (RC_TYPE(ulong))((ulong)rc_nothing));
}

#define RC_AT(lane) ((global uchar *)at[lane] + offset)
#define RC_BYTE_OF_LANE(lane) (uint)*(global uchar *)RC_AT(lane)
#define RC_SHORT_OF_LANE(lane) (uint)*(global rc_short_in_memory *)RC_AT(lane)
#define RC_WORD_OF_LANE(lane) RC_WORD(RC_AT(lane), 0)
#define RC_GATHER(name, read)                                                                                \
    RC_INLINE void name(rc_truth mask, RC_TYPE(ulong) from, uint offset, rc_whole *a) {                                   \
        RC_TYPE(ulong) at = rc_addresses(mask, from);                                                        \
        *a = (rc_whole)(RC_ALL_LANES(read));                                                                 \
    }

RC_GATHER(rc_read_1x1, RC_BYTE_OF_LANE)
RC_GATHER(rc_read_1x2, RC_SHORT_OF_LANE)
RC_GATHER(rc_read_1x4, RC_WORD_OF_LANE)

// The words at these indices, which are under 2^31. They count words, or with a `scale` of 1, bytes.
#define RC_SCALED(gather, ...) (scale == 1 ? gather(__VA_ARGS__, 1) : gather(__VA_ARGS__, 4))
#if defined(__AVX512F__) && RC_LANES == 16
RC_INLINE uint16 rc_gather(int16 mask, global const uint *words, uint16 index, int scale) {
    return as_uint16(RC_SCALED(__builtin_ia32_gathersiv16si, (int16)(0), (const void *)(ulong)words, as_int16(index), rc_lane_bits(mask)));
}
#elif defined(__AVX2__)
RC_INLINE uint8 rc_gather(int8 mask, global const uint *words, uint8 index, int scale) {
    return as_uint8(RC_SCALED(__builtin_ia32_gatherd_d256, (int8)(0), (const int *)(ulong)words, as_int8(index), mask));
}

#if RC_LANES == 16
RC_INLINE uint16 rc_gather(int16 mask, global const uint *words, uint16 index, int scale) {
    return (uint16)(rc_gather(mask.lo, words, index.lo, scale), rc_gather(mask.hi, words, index.hi, scale));
}
#endif
#else
#define RC_INDEXED_WORD(lane) RC_WORD((ulong)words + (ulong)index[lane] * scale, 0)
RC_INLINE rc_whole rc_gather(rc_truth mask, global const uint *words, rc_whole index, int scale) {
    index &= rc_to_bits(mask);
    return (rc_whole)(RC_ALL_LANES(RC_INDEXED_WORD)) & rc_to_bits(mask);
}
#endif

RC_INLINE rc_whole rc_gather(rc_truth mask, global const uint *words, rc_whole index) { return rc_gather(mask, words, index, 4); }

#define RC_READ_SEVERAL(truth, address, word)                                                                \
    RC_INLINE void rc_read_2x4(truth mask, address from, uint offset, word *a, word *b) {                                 \
        rc_read_1x4(mask, from, offset, a), rc_read_1x4(mask, from, offset + 4, b);                                          \
    }                                                                                                        \
    RC_INLINE void rc_read_3x4(truth mask, address from, uint offset, word *a, word *b, word *c) {                        \
        rc_read_2x4(mask, from, offset, a, b), rc_read_1x4(mask, from, offset + 8, c);                                       \
    }

RC_READ_SEVERAL(int, ulong, uint)
RC_READ_SEVERAL(rc_truth, RC_TYPE(ulong), rc_whole)

RC_INLINE void rc_read_4x4(int mask, ulong from, uint offset, uint *a, uint *b, uint *c, uint *d) {
    rc_read_3x4(mask, from, offset, a, b, c), rc_read_1x4(mask, from, offset + 12, d);
}

// One load for each lane, and a transposition within each half of eight lanes, is far quicker than four gathers.
#define RC_ROWS(lane) as_float8((uint8)(*(global rc_words_in_memory *)RC_AT(lane), *(global rc_words_in_memory *)RC_AT(lane + 4)))
#define RC_MIX(a, b, i, j, k, l) __builtin_shufflevector(a, b, i, j, k, l, i + 4, j + 4, k + 4, l + 4)

RC_INLINE void rc_read_eight(ulong8 at, uint offset, uint8 *words) {
    float8 r0 = RC_ROWS(0), r1 = RC_ROWS(1), r2 = RC_ROWS(2), r3 = RC_ROWS(3);
    float8 low01 = RC_MIX(r0, r1, 0, 8, 1, 9), low23 = RC_MIX(r2, r3, 0, 8, 1, 9);
    float8 high01 = RC_MIX(r0, r1, 2, 10, 3, 11), high23 = RC_MIX(r2, r3, 2, 10, 3, 11);
    words[0] = as_uint8(RC_MIX(low01, low23, 0, 1, 8, 9)), words[1] = as_uint8(RC_MIX(low01, low23, 2, 3, 10, 11));
    words[2] = as_uint8(RC_MIX(high01, high23, 0, 1, 8, 9)), words[3] = as_uint8(RC_MIX(high01, high23, 2, 3, 10, 11));
}

RC_INLINE void rc_read_4x4(rc_truth mask, RC_TYPE(ulong) from, uint offset, rc_whole *a, rc_whole *b, rc_whole *c, rc_whole *d) {
    RC_TYPE(ulong) at = rc_addresses(mask, from);
    uint8 low[4], high[4];
#if RC_LANES == 8
    rc_read_eight(at, offset, low);
    *a = low[0], *b = low[1], *c = low[2], *d = low[3];
#else
    rc_read_eight(at.lo, offset, low), rc_read_eight(at.hi, offset, high);
    *a = (uint16)(low[0], high[0]), *b = (uint16)(low[1], high[1]);
    *c = (uint16)(low[2], high[2]), *d = (uint16)(low[3], high[3]);
#endif
}
// clang-format on
