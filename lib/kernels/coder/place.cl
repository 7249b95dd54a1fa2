// Puts the pieces one after another. It is one work-group, and each work-item takes some strips.
GROUP_KERNEL void place_pieces(global BlockPlan *plans, global uchar *report, CoderBatch batch) {
    local ulong totals[CODER_GROUP];
    global CodedBlock *blocks = (global CodedBlock *)(report + FAULT_BYTES);
    uint item = get_local_id(0);
    uint first_strip = (uint)((ulong)batch.strip_count * item / CODER_GROUP);
    uint end_strip = (uint)((ulong)batch.strip_count * (item + 1) / CODER_GROUP);
    ulong total = 0;
    for (uint strip = first_strip; strip < end_strip; strip++) {
        uint first = strip * batch.blocks_a_strip;
        uint end = first + batch.blocks_a_strip;
        uint bytes = 0;
        for (uint i = first; i < end; i++) bytes += blocks[i].coded_bytes;
        // OpenEXR's readers take a strip of the full size as uncompressed.
        bool is_stored = !batch.is_png && bytes >= size_of_strip(batch, strip);
        for (uint i = first; i < end; i++) {
            plans[i].is_stored = is_stored;
            if (is_stored) blocks[i].coded_bytes = blocks[i].plain_bytes;
        }
        total += is_stored ? size_of_strip(batch, strip) : bytes;
    }
    totals[item] = total;
    barrier(CLK_LOCAL_MEM_FENCE);

    ulong offset = 0;
    for (uint other = 0; other < item; other++) offset += totals[other];
    for (uint i = first_strip * batch.blocks_a_strip; i < end_strip * batch.blocks_a_strip; i++) {
        plans[i].offset = offset;
        offset += blocks[i].coded_bytes;
    }
}
