// Finds the bytes of a block that repeat earlier ones, and its checksum. All matches of a block have one
// distance, so each byte can be judged alone. That is one byte, unless a pixel or a pattern repeats.

#define SHORTEST_RUN 8 // fewer bytes cost less as literals, and tokens.h needs at least this many
#define WINDOW_BYTES 32768
#define LONGEST_PERIOD 1024 // in pixels
#define PROBES 8
#define LEAST_VOTES 3
#define NO_PROBE UINT_MAX
#define LITERAL_BITS 4 // rough costs, to compare two distances
#define MATCH_BITS 8
#define ADLER_MODULUS 65521

INLINE bool has_history(Block block, uint word, uint distance) {
    return distance <= block.history + word * 8;
}

INLINE ulong word_before(Block block, uint word, uint distance) {
    int at = (int)(word * 8) - (int)distance;
    uint shift = (at & 7) * 8;
    ulong low = block.words[at >> 3];
    return shift ? low >> shift | block.words[(at >> 3) + 1] << (64 - shift) : low;
}

// A bit for each byte that is zero.
INLINE uint zero_bytes(ulong word) {
    const ulong low_bits = 0x7f7f7f7f7f7f7f7f;
    ulong high_bits = ~(((word & low_bits) + low_bits) | word | low_bits);
    return (uint)((high_bits >> 7) * 0x0102040810204080 >> 56);
}

INLINE void mark_repeats(Block block, uint distance, local ulong *repeats) {
    FOR_EACH_OWN (word, CODER_BLOCK_BYTES / 8) {
        uint marks = has_history(block, word, distance) ? bytes_present(block, word) : 0;
        if (marks) marks &= zero_bytes(block.words[word] ^ word_before(block, word, distance));
        ((local uchar *)repeats)[word] = (uchar)marks;
    }
}

// The bytes at which enough repeats for a match start.
INLINE ulong run_starts(ulong repeats, ulong next) {
    ulong starts = repeats;
    for (uint i = 1; i < SHORTEST_RUN; i++) starts &= repeats >> i | next << (64 - i);
    return starts;
}

INLINE ulong matched_in(local const ulong *repeats, uint mask) {
    ulong earlier = mask > 0 ? run_starts(repeats[mask - 1], repeats[mask]) : 0;
    ulong starts = run_starts(repeats[mask], mask + 1 < CODER_MASKS ? repeats[mask + 1] : 0);
    ulong matched = starts;
    for (uint i = 1; i < SHORTEST_RUN; i++) matched |= starts << i | earlier >> (64 - i);
    return matched;
}

// In 256ths of a bit, since a long match pays for its distance again after about that many bytes.
INLINE uint rough_cost(Block block, ulong matched, local const ulong *repeats, uint mask, uint distance) {
    uint present = min(sub_sat(block.size, mask * 64), 64u);
    uint bytes = (uint)popcount(matched);
    uint starts = (uint)popcount(matched & ~(matched << 1 | (mask > 0 ? repeats[mask - 1] >> 63 : 0)));
    uint distance_bits = 31 - clz(distance);
    return 256 * ((present - bytes) * LITERAL_BITS + starts * (MATCH_BITS + distance_bits)) +
           bytes * distance_bits;
}

// Counts the probes that repeat at each distance. Returns the best count above the distance's complement.
INLINE uint vote(Block block, CoderBatch batch, local const uint *probes) {
    uint row_distance = batch.is_png ? batch.row_bytes + 1 : batch.row_bytes / 2;
    uint best = 0;
    for (uint period = get_local_id(0) + 1; period <= LONGEST_PERIOD; period += CODER_GROUP) {
        // The row above takes the last turn.
        uint distance = period == LONGEST_PERIOD ? row_distance : period * batch.pixel_bytes;
        uint votes = 0;
        for (uint i = 0; i < PROBES; i++) {
            uint word = probes[i];
            votes += word != NO_PROBE && has_history(block, word, distance) &&
                     block.words[word] == word_before(block, word, distance) &&
                     block.words[word + 1] == word_before(block, word + 1, distance);
        }
        if (distance <= WINDOW_BYTES) best = max(best, votes << 16 | (0xffff - distance));
    }
    return best;
}

// RFC 1950, 8.2: the sum of the bytes, and the sum of each times the count of bytes from it to the end.
INLINE void add_to_checksum(Block block, local uint *sums) {
    uint sum = 0;
    ulong weighted = 0;
    FOR_EACH_OWN (word, words_in(block)) {
        uint rest = block.size - word * 8;
        ulong bytes = rest >= 8 ? block.words[word] : block.words[word] & ((1ul << rest * 8) - 1);
        uint word_sum = 0;
        uint by_place = 0;
#pragma unroll
        for (uint i = 0; i < 8; i++) {
            uint byte = (uint)(bytes >> i * 8) & 255;
            word_sum += byte;
            by_place += i * byte;
        }
        sum += word_sum;
        weighted += word_sum * rest - by_place;
    }
    atomic_add(sums, sum);
    atomic_add(sums + 1, (uint)(weighted % ADLER_MODULUS));
}

GROUP_KERNEL void find_matches(global const uchar *strips, global BlockPlan *plans, global uchar *report,
                               CoderBatch batch) {
    local ulong repeats[CODER_MASKS];
    local uint probes[PROBES], sums[2], near_cost, far_cost, winner;
    Block block = own_block(strips, batch);
    global BlockPlan *plan = plans + get_group_id(0);
    uint item = get_local_id(0);
    if (item < PROBES) probes[item] = NO_PROBE;
    if (item == 0) sums[0] = sums[1] = near_cost = far_cost = winner = 0;
    mark_repeats(block, 1, repeats);
    barrier(CLK_LOCAL_MEM_FENCE);

    add_to_checksum(block, sums);
    uint cost = 0;
    FOR_EACH_OWN (mask, CODER_MASKS) {
        ulong matched = plan->matched[mask] = matched_in(repeats, mask);
        cost += rough_cost(block, matched, repeats, mask, 1);
        // Each part of the block is probed at its last literals, which have the most history.
        uint word = mask * 8 + (63 - (uint)clz(~matched | 1)) / 8;
        if (~matched && word * 8 + 16 <= block.size)
            atomic_max((local int *)probes + mask / (CODER_MASKS / PROBES), (int)word);
    }
    atomic_add(&near_cost, cost);
    barrier(CLK_LOCAL_MEM_FENCE);

    atomic_max(&winner, vote(block, batch, probes));
    barrier(CLK_LOCAL_MEM_FENCE);

    bool has_period = winner >> 16 >= LEAST_VOTES;
    uint period = 0xffff - (winner & 0xffff);
    if (has_period) mark_repeats(block, period, repeats);
    barrier(CLK_LOCAL_MEM_FENCE);

    for (uint mask = item; has_period && mask < CODER_MASKS; mask += CODER_GROUP)
        atomic_add(&far_cost, rough_cost(block, matched_in(repeats, mask), repeats, mask, period));
    barrier(CLK_LOCAL_MEM_FENCE);

    bool is_better = has_period && far_cost < near_cost - near_cost / 4;
    for (uint mask = item; is_better && mask < CODER_MASKS; mask += CODER_GROUP)
        plan->matched[mask] = matched_in(repeats, mask);
    if (item == 0) {
        global CodedBlock *coded = (global CodedBlock *)(report + FAULT_BYTES) + get_group_id(0);
        plan->distance = is_better ? period : 1;
        coded->plain_bytes = block.size;
        coded->checksum = (sums[1] + block.size) % ADLER_MODULUS << 16 | (sums[0] + 1) % ADLER_MODULUS;
    }
}
