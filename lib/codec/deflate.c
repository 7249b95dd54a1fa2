#include "codec/deflate.h"

#include <glib.h>
#include <isa-l/igzip_lib.h>
#include <string.h>
#define ZLIB_CONST
#include <zlib.h>

#define SMALL_LEVEL 7
#define QUICK_RATIO 9       // input that shrinks more has long matches, and ISA-L is quick on it
#define ISAL_BEST_RATIO 200 // what it reaches on flat input
#define ISAL_MIN_BYTES 4096 // on less, zlib costs nothing and is smaller
#define PRIMER_BYTES 4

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

// Each way of making a piece returns 0 if it has no room or no memory.
// With no history, ISA-L 2.30 hashes its stream's address in place of the third byte, and its output varies
// from run to run. So the first bytes go into a stored block, and become its dictionary.
static size_t with_isal(DeflateInput input, uint8_t *piece, size_t room, Isal *isal) {
    const uint8_t stored[] = {0, PRIMER_BYTES, 0, (uint8_t)~PRIMER_BYTES, 0xff};
    const size_t head = sizeof stored + PRIMER_BYTES;
    if (room <= head) return 0;
    memcpy(piece, stored, sizeof stored);
    memcpy(piece + sizeof stored, input.bytes, PRIMER_BYTES);

    struct isal_zstream *stream = &isal->stream;
    // Version 2.30 leaves some fields as it finds them, the window's size among them.
    memset(stream, 0, offsetof(struct isal_zstream, internal_state.buffer));
    isal_deflate_init(stream);
    stream->level = 1; // level 2 makes pictures no smaller, and level 0 has fixed codes
    stream->level_buf = isal->level_buffer;
    stream->level_buf_size = sizeof isal->level_buffer;
    stream->flush = FULL_FLUSH;
    stream->next_in = (uint8_t *)input.bytes + PRIMER_BYTES;
    stream->avail_in = (uint32_t)(input.size - PRIMER_BYTES);
    stream->next_out = piece + head;
    stream->avail_out = (uint32_t)(room - head);
    if (isal_deflate_set_dict(stream, (uint8_t *)input.bytes, PRIMER_BYTES) != COMP_OK) return 0;
    bool is_whole = isal_deflate(stream) == COMP_OK && !stream->avail_in && stream->avail_out;
    return is_whole ? head + stream->total_out : 0;
}

static size_t with_zlib(DeflateInput input, uint8_t *piece, size_t room, int level) {
    z_stream stream = {.next_in = input.bytes, .avail_in = (uInt)input.size, .avail_out = (uInt)room};
    stream.next_out = piece;
    if (deflateInit2(&stream, level, Z_DEFLATED, -MAX_WBITS, 8, Z_FILTERED) != Z_OK) return 0;
    deflate(&stream, Z_SYNC_FLUSH);
    deflateEnd(&stream);
    return stream.avail_out ? stream.total_out : 0;
}

// The rival lies right behind the piece. Returns the size of the smaller, which takes the piece's place.
static size_t keep_smaller(uint8_t *piece, size_t size, size_t rival_size) {
    if (!rival_size || (size && size <= rival_size)) return size;
    memmove(piece, piece + size, rival_size);
    return rival_size;
}

static DeflateInput middle_excerpt(DeflateInput input) {
    const size_t half = input.size / 2;
    return (DeflateInput){input.bytes + half, MIN(input.size - half, GRAIN_EXCERPT_BYTES), input.period};
}

// ISA-L gets an excerpt, to show whether the input has repeats worth its time.
static size_t as_grain(DeflateInput input, uint8_t *piece, size_t room, Isal *isal) {
    if (input.size < 4 * (size_t)GRAIN_EXCERPT_BYTES) return 0;
    DeflateInput excerpt = middle_excerpt(input);
    size_t rival = with_isal(excerpt, piece, room, isal);
    return rival * QUICK_RATIO > excerpt.size ? deflate_grain(input, excerpt, rival, piece, room) : 0;
}

static size_t piece_room(DeflateInput input) {
    return deflate_bound(input.size) - DEFLATE_HEAD_BYTES - DEFLATE_TAIL_BYTES;
}

size_t deflate_piece(DeflateInput input, bool small, uint8_t *piece, void *scratch) {
    Scratch *space = scratch;
    const size_t room = piece_room(input);
    size_t size = deflate_runs(input, piece, space->tokens);
    if (small) {
        // The highest level is quick on flat input, and very slow on some other.
        int level = size ? Z_BEST_COMPRESSION : SMALL_LEVEL;
        size = keep_smaller(piece, size, with_zlib(input, piece + size, room - size, level));
    }
    if (input.size < ISAL_MIN_BYTES)
        return keep_smaller(piece, size, with_zlib(input, piece + size, room - size, SMALL_LEVEL));
    size_t grain_size = size ? 0 : as_grain(input, piece, room, &space->isal);
    if (grain_size) return grain_size;
    if (!size || size > input.size / ISAL_BEST_RATIO)
        size = keep_smaller(piece, size, with_isal(input, piece + size, room - size, &space->isal));
    g_assert(size > 0);
    return size;
}

size_t deflate_piece_by(DeflateCoder coder, DeflateInput input, uint8_t *piece, void *scratch) {
    Scratch *space = scratch;
    const size_t room = piece_room(input);
    switch (coder) {
    case CODER_RUNS: return deflate_runs(input, piece, space->tokens);
    case CODER_GRAIN: return deflate_grain(input, middle_excerpt(input), SIZE_MAX, piece, room);
    case CODER_ISAL: return input.size > PRIMER_BYTES ? with_isal(input, piece, room, &space->isal) : 0;
    case CODER_ZLIB: return with_zlib(input, piece, room, SMALL_LEVEL);
    default: return with_zlib(input, piece, room, Z_BEST_COMPRESSION);
    }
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
