// Counts a block's symbols and makes Huffman's code for them, which settles the size of its piece. No table
// travels to the host.

#define LONGEST_CODE 15

typedef struct {
    uint counts[CODER_SYMBOLS];
    uint extra_bits; // of the matches, beyond the codes of their lengths
    uint used;       // symbols
    // The leaves from the rarest up, and then the joined trees.
    uint weights[2 * CODER_SYMBOLS];
    ushort parents[2 * CODER_SYMBOLS];
    ushort ranks[CODER_SYMBOLS]; // each symbol's leaf
    uint of_length[LONGEST_CODE + 1];
    uchar lengths[CODER_SYMBOLS];
} Tree;

INLINE void count_symbols(Block block, local const ulong *matched, uint distance, local Tree *tree) {
    uint distance_bits = 1 + spell_distance(distance).extra_count;
    uint extra_bits = 0;
    FOR_EACH_OWN (word, words_in(block)) {
        Tokens tokens = tokens_in(block, matched, word);
#pragma unroll
        for (uint i = 0; i < 8; i++)
            if (tokens.literals >> i & 1) atomic_inc(tree->counts + ((uint)(tokens.bytes >> i * 8) & 255));
        for (uint run = tokens.run; run > 0; run -= first_match(run)) {
            Spelling length = spell_length(first_match(run));
            atomic_inc(tree->counts + length.symbol);
            extra_bits += length.extra_count + distance_bits;
        }
    }
    atomic_add(&tree->extra_bits, extra_bits);
}

INLINE void sort_leaves(local Tree *tree) {
    FOR_EACH_OWN (symbol, CODER_SYMBOLS) {
        uint count = tree->counts[symbol];
        if (count == 0) continue;
        uint rank = 0;
        for (uint other = 0; other < CODER_SYMBOLS; other++)
            rank += tree->counts[other] - 1 < count - 1 + (other < symbol); // a count of 0 wraps round
        tree->ranks[symbol] = (ushort)rank;
        tree->weights[rank] = count;
        atomic_inc(&tree->used);
    }
}

// Joined trees come in order of weight, so the lightest is always the next leaf or the next of those.
INLINE void join_trees(local Tree *tree) {
    uint leaves = tree->used;
    uint next_leaf = 0;
    uint next_tree = leaves;
    for (uint joined = leaves; joined + 1 < 2 * leaves; joined++) {
        uint weight = 0;
        for (uint side = 0; side < 2; side++) {
            uint of_leaf = next_leaf < leaves ? tree->weights[next_leaf] : UINT_MAX;
            uint of_tree = next_tree < joined ? tree->weights[next_tree] : UINT_MAX;
            tree->parents[of_leaf <= of_tree ? next_leaf++ : next_tree++] = (ushort)joined;
            weight += min(of_leaf, of_tree);
        }
        tree->weights[joined] = weight;
    }
}

INLINE void count_lengths(local Tree *tree) {
    uint root = 2 * tree->used - 2;
    FOR_EACH_OWN (leaf, tree->used) {
        uint depth = 0;
        for (uint node = leaf; node != root && depth < LONGEST_CODE; node = tree->parents[node]) depth++;
        atomic_inc(tree->of_length + depth);
    }
}

// Leaves that were cut to the longest length leave too few codes. Each step frees one: a leaf moves down, and
// one of the longest becomes its sibling.
INLINE void limit_lengths(local uint *of_length) {
    uint taken = 0;
    for (uint length = 1; length <= LONGEST_CODE; length++)
        taken += of_length[length] << (LONGEST_CODE - length);
    for (; taken > 1u << LONGEST_CODE; taken--) {
        uint length = LONGEST_CODE - 1;
        while (of_length[length] == 0) length--;
        of_length[length]--;
        of_length[length + 1] += 2;
        of_length[LONGEST_CODE]--;
    }
}

// The rarest symbols get the longest codes.
INLINE uint length_of(local const Tree *tree, uint symbol) {
    if (tree->counts[symbol] == 0) return 0;
    uint length = LONGEST_CODE;
    for (uint rank = tree->ranks[symbol]; rank >= tree->of_length[length]; length--)
        rank -= tree->of_length[length];
    return length;
}

// RFC 1951, 3.2.2: codes count upward in order of length, then of symbol.
INLINE uint canonical_code(local const Tree *tree, uint symbol) {
    uint length = tree->lengths[symbol];
    if (length == 0) return 0;
    uint number = 0;
    for (uint shorter = 1; shorter < length; shorter++) number = (number + tree->of_length[shorter]) * 2;
    for (uint other = 0; other < symbol; other++) number += tree->lengths[other] == length;
    return code_of(number, length);
}

GROUP_KERNEL void choose_codes(global const uchar *strips, global BlockPlan *plans, global uchar *report,
                               CoderBatch batch) {
    local ulong matched[CODER_MASKS];
    local Tree tree;
    local uint codes[CODER_SYMBOLS], symbol_bits;
    Block block = own_block(strips, batch);
    global BlockPlan *plan = plans + get_group_id(0);
    bool is_leader = get_local_id(0) == 0;
    load_matched(plan, matched);
    // A code needs two symbols, even for an empty block.
    FOR_EACH_OWN (symbol, CODER_SYMBOLS)
        tree.counts[symbol] = symbol == END_OF_BLOCK || (!symbol && !block.size);
    FOR_EACH_OWN (length, LONGEST_CODE + 1) tree.of_length[length] = 0;
    if (is_leader) tree.extra_bits = tree.used = symbol_bits = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    count_symbols(block, matched, plan->distance, &tree);
    barrier(CLK_LOCAL_MEM_FENCE);
    sort_leaves(&tree);
    barrier(CLK_LOCAL_MEM_FENCE);
    if (is_leader) join_trees(&tree);
    barrier(CLK_LOCAL_MEM_FENCE);
    count_lengths(&tree);
    barrier(CLK_LOCAL_MEM_FENCE);
    if (is_leader) limit_lengths(tree.of_length);
    barrier(CLK_LOCAL_MEM_FENCE);
    FOR_EACH_OWN (symbol, CODER_SYMBOLS) tree.lengths[symbol] = (uchar)length_of(&tree, symbol);
    barrier(CLK_LOCAL_MEM_FENCE);
    FOR_EACH_OWN (symbol, CODER_SYMBOLS) {
        plan->codes[symbol] = codes[symbol] = canonical_code(&tree, symbol);
        if (symbol != END_OF_BLOCK) atomic_add(&symbol_bits, tree.counts[symbol] * tree.lengths[symbol]);
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    if (is_leader) {
        BitWriter counter = bit_writer(0, 0);
        put_header(&counter, batch, block, codes, plan->distance);
        plan->first_bit = counter.position;
        counter.position += symbol_bits + tree.extra_bits;
        put_ending(&counter, batch, block, codes);
        ((global CodedBlock *)(report + FAULT_BYTES))[get_group_id(0)].coded_bytes =
            block.size ? counter.position / 8 : 0;
    }
}
