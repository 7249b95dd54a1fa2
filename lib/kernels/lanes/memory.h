// Reads and writes at addresses. A masked lane reads zeros of our own in place of the kernel's memory.

typedef ushort __attribute__((may_alias, aligned(1))) rc_short_in_memory;
typedef uint __attribute__((may_alias, aligned(1))) rc_word_in_memory;
typedef uint4 __attribute__((may_alias, aligned(1))) rc_words_in_memory;

constant uint4 rc_nothing = 0;

#define RC_WORD(address, index) ((global rc_word_in_memory *)(address))[index]

// clang-format off
RC_INLINE void rc_write(ulong to, uint a, uint b) { RC_WORD(to, 0) = a, RC_WORD(to, 1) = b; }
RC_INLINE void rc_write(ulong to, uint a, uint b, uint c) { rc_write(to, a, b), RC_WORD(to, 2) = c; }
RC_INLINE void rc_write(ulong to, uint a, uint b, uint c, uint d) { rc_write(to, a, b, c), RC_WORD(to, 3) = d; }

// Each is named by the number of its results, and the bytes of each.
RC_INLINE void rc_read_1x1(int mask, ulong from, uint *a) { *a = *(global uchar *)from; }
RC_INLINE void rc_read_1x2(int mask, ulong from, uint *a) { *a = *(global rc_short_in_memory *)from; }
RC_INLINE void rc_read_1x4(int mask, ulong from, uint *a) { *a = RC_WORD(from, 0); }

RC_INLINE RC_TYPE(ulong) rc_addresses(rc_truth mask, RC_TYPE(ulong) from) {
    return RC_CONVERT(long, mask) ? from : (RC_TYPE(ulong))((ulong)&rc_nothing);
}

#define RC_BYTE_OF_LANE(lane) (uint)*(global uchar *)at[lane]
#define RC_SHORT_OF_LANE(lane) (uint)*(global rc_short_in_memory *)at[lane]
#define RC_WORD_OF_LANE(lane) RC_WORD(at[lane], 0)
#define RC_GATHER(name, read)                                                                                \
    RC_INLINE void name(rc_truth mask, RC_TYPE(ulong) from, rc_whole *a) {                                   \
        RC_TYPE(ulong) at = rc_addresses(mask, from);                                                        \
        *a = (rc_whole)(RC_ALL_LANES(read));                                                                 \
    }

RC_GATHER(rc_read_1x1, RC_BYTE_OF_LANE)
RC_GATHER(rc_read_1x2, RC_SHORT_OF_LANE)
RC_GATHER(rc_read_1x4, RC_WORD_OF_LANE)

#define RC_READ_SEVERAL(truth, address, word)                                                                \
    RC_INLINE void rc_read_2x4(truth mask, address from, word *a, word *b) {                                 \
        rc_read_1x4(mask, from, a), rc_read_1x4(mask, from + 4, b);                                          \
    }                                                                                                        \
    RC_INLINE void rc_read_3x4(truth mask, address from, word *a, word *b, word *c) {                        \
        rc_read_2x4(mask, from, a, b), rc_read_1x4(mask, from + 8, c);                                       \
    }

RC_READ_SEVERAL(int, ulong, uint)
RC_READ_SEVERAL(rc_truth, RC_TYPE(ulong), rc_whole)

RC_INLINE void rc_read_4x4(int mask, ulong from, uint *a, uint *b, uint *c, uint *d) {
    rc_read_3x4(mask, from, a, b, c), rc_read_1x4(mask, from + 12, d);
}

// One load for each lane, and a transposition within each half of eight lanes, is far quicker than four gathers.
#define RC_ROWS(lane) as_float8((uint8)(*(global rc_words_in_memory *)at[lane], *(global rc_words_in_memory *)at[lane + 4]))
#define RC_MIX(a, b, i, j, k, l) __builtin_shufflevector(a, b, i, j, k, l, i + 4, j + 4, k + 4, l + 4)

RC_INLINE void rc_read_eight(ulong8 at, uint8 *words) {
    float8 r0 = RC_ROWS(0), r1 = RC_ROWS(1), r2 = RC_ROWS(2), r3 = RC_ROWS(3);
    float8 low01 = RC_MIX(r0, r1, 0, 8, 1, 9), low23 = RC_MIX(r2, r3, 0, 8, 1, 9);
    float8 high01 = RC_MIX(r0, r1, 2, 10, 3, 11), high23 = RC_MIX(r2, r3, 2, 10, 3, 11);
    words[0] = as_uint8(RC_MIX(low01, low23, 0, 1, 8, 9)), words[1] = as_uint8(RC_MIX(low01, low23, 2, 3, 10, 11));
    words[2] = as_uint8(RC_MIX(high01, high23, 0, 1, 8, 9)), words[3] = as_uint8(RC_MIX(high01, high23, 2, 3, 10, 11));
}

RC_INLINE void rc_read_4x4(rc_truth mask, RC_TYPE(ulong) from, rc_whole *a, rc_whole *b, rc_whole *c, rc_whole *d) {
    RC_TYPE(ulong) at = rc_addresses(mask, from);
    uint8 low[4], high[4];
#if RC_LANES == 8
    rc_read_eight(at, low);
    *a = low[0], *b = low[1], *c = low[2], *d = low[3];
#else
    rc_read_eight(at.lo, low), rc_read_eight(at.hi, high);
    *a = (uint16)(low[0], high[0]), *b = (uint16)(low[1], high[1]);
    *c = (uint16)(low[2], high[2]), *d = (uint16)(low[3], high[3]);
#endif
}
// clang-format on
