#include "codec/deflate.h"

#include <glib.h>
#include <isa-l/igzip_lib.h>
#include <string.h>
#define ZLIB_CONST
#include <zlib.h>

#define SMALL_LEVEL 8

typedef struct {
    struct isal_zstream stream;
    _Alignas(16) uint8_t level_buffer[ISAL_DEF_LVL1_LARGE];
} Isal;

typedef union {
    Isal isal;
    uint16_t tokens[RUNS_MAX_TOKENS];
} Scratch;

size_t deflate_scratch_bytes(void) {
    return sizeof(Scratch);
}

// Bytes that do not compress are stored, at 5 bytes a block; the rest is a wide margin.
size_t deflate_bound(size_t size) {
    return size + size / 8 + 1024;
}

static size_t with_isal(DeflateInput input, uint8_t *piece, Isal *isal) {
    struct isal_zstream *stream = &isal->stream;
    isal_deflate_stateless_init(stream);
    stream->level = 1; // level 2 makes pictures no smaller, and level 0 has fixed codes
    stream->level_buf = isal->level_buffer;
    stream->level_buf_size = sizeof isal->level_buffer;
    stream->flush = FULL_FLUSH;
    stream->next_in = (uint8_t *)input.bytes;
    stream->avail_in = (uint32_t)input.size;
    stream->next_out = piece;
    stream->avail_out = (uint32_t)deflate_bound(input.size) - DEFLATE_HEAD_BYTES - DEFLATE_TAIL_BYTES;
    int result = isal_deflate_stateless(stream);
    g_assert(result == COMP_OK);
    return stream->total_out;
}

// Returns 0 if zlib has no memory.
static size_t with_zlib(DeflateInput input, uint8_t *piece) {
    z_stream stream = {.next_in = input.bytes,
                       .avail_in = (uInt)input.size,
                       .next_out = piece,
                       .avail_out = (uInt)deflate_bound(input.size)};
    if (deflateInit2(&stream, SMALL_LEVEL, Z_DEFLATED, -MAX_WBITS, 8, Z_FILTERED) != Z_OK) return 0;
    deflate(&stream, Z_SYNC_FLUSH);
    deflateEnd(&stream);
    return stream.total_out;
}

size_t deflate_piece(DeflateInput input, bool small, uint8_t *piece, void *scratch) {
    Scratch *space = scratch;
    size_t size = small ? with_zlib(input, piece) : deflate_runs(input, piece, space->tokens);
    return size ? size : with_isal(input, piece, &space->isal);
}

uint32_t deflate_checksum(DeflateInput input) {
    return isal_adler32(1, input.bytes, input.size);
}

void deflate_tail(uint32_t checksum, uint8_t tail[DEFLATE_TAIL_BYTES]) {
    tail[0] = 3; // an empty final block with the fixed codes
    tail[1] = 0;
    checksum = GUINT32_TO_BE(checksum);
    memcpy(tail + 2, &checksum, sizeof checksum);
}
