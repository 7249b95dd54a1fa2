// The CRC-32 of a PNG's chunk, by a whole work-group. It is a remainder of polynomials, so each work-item
// takes every 256th word, and the results add up. The lowest bit stands for the highest power.

#define X_TO_THE_32 0xedb88320

INLINE uint multiply_remainders(uint a, uint b) {
    uint product = 0;
    for (uint i = 0; i < 32; i++) {
        product ^= a >> (31 - i) & 1 ? b : 0;
        b = b >> 1 ^ (b & 1 ? X_TO_THE_32 : 0);
    }
    return product;
}

// The CRC is the complement of all work-items' shares, added without carries.
INLINE uint share_of_crc(volatile global const uint *words, uint count) {
    uint from_end = get_local_id(0);
    if (from_end >= count) return 0;
    uint to_end = X_TO_THE_32; // from the work-item's last word
    uint step = X_TO_THE_32;   // from one of its words to the next
    for (uint bit = 1; bit < CODER_GROUP; bit *= 2) {
        if (from_end & bit) to_end = multiply_remainders(to_end, step);
        step = multiply_remainders(step, step);
    }
    uint share = 0;
    for (uint i = (count - 1 - from_end) % CODER_GROUP; i < count; i += CODER_GROUP)
        share = multiply_remainders(share, step) ^ (i == 0 ? ~words[i] : words[i]);
    return multiply_remainders(share, to_end);
}
