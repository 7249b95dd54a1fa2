// What OpenEXR's ZIP deflates: a strip's even bytes, then its odd ones, each as 128 plus its difference from
// the one before. A work-group takes one block of the plain strip.
GROUP_KERNEL void predict_strips(global const uchar *rows, global uchar *strips, CoderBatch batch) {
    uint strip = get_group_id(0) / batch.blocks_a_strip;
    uint first = get_group_id(0) % batch.blocks_a_strip * (CODER_BLOCK_BYTES / 2);
    uint pair_count = size_of_strip(batch, strip) / 2;
    uint end = min(first + CODER_BLOCK_BYTES / 2, pair_count);
    global const uchar2 *pairs = (global const uchar2 *)(rows + (size_t)strip * batch.strip_bytes);
    global uchar *to = strips + (size_t)strip * batch.strip_stride;
    for (uint i = first + get_local_id(0); i < end; i += CODER_GROUP) {
        uchar2 before = i > 0 ? pairs[i - 1] : (uchar2)(128, pairs[pair_count - 1].x);
        uchar2 difference = pairs[i] - before + (uchar2)128;
        to[i] = difference.x;
        to[pair_count + i] = difference.y;
    }
}
