// usage: pngcoders FILE
// Names the coder of each strip of a PNG that runcl wrote, one a line. A strip is one IDAT chunk and needs no
// other, so it is inflated and given to every coder: the one that makes the same bytes made it.
#include "codec/deflate.h"

#include <glib.h>
#include <stdio.h>
#include <string.h>
#define ZLIB_CONST
#include <zlib.h>

enum { SIGNATURE_BYTES = 8, CHUNK_HEAD_BYTES = 8, CHUNK_FRAME_BYTES = 12, DEPTH_AT = 24, COLOR_TYPE_AT = 25 };

static const char *const coder_names[CODER_COUNT] = {[CODER_RUNS] = "runs",
                                                     [CODER_GRAIN] = "grain",
                                                     [CODER_ISAL] = "isal",
                                                     [CODER_ZLIB] = "zlib",
                                                     [CODER_ZLIB_BEST] = "zlib"};

static GByteArray *inflated(const uint8_t *piece, size_t size) {
    GByteArray *bytes = g_byte_array_new();
    z_stream stream = {.next_in = piece, .avail_in = (uInt)size};
    for (int status = inflateInit2(&stream, -MAX_WBITS); status == Z_OK;) {
        uint8_t part[4096];
        stream.next_out = part;
        stream.avail_out = sizeof part;
        status = inflate(&stream, Z_SYNC_FLUSH);
        g_byte_array_append(bytes, part, sizeof part - stream.avail_out);
    }
    inflateEnd(&stream);
    return bytes;
}

static const char *coder_of(const uint8_t *piece, size_t size, size_t pixel_bytes) {
    g_autoptr(GByteArray) strip = inflated(piece, size);
    DeflateInput input = {strip->data, strip->len, pixel_bytes};
    g_autofree void *scratch = g_malloc(deflate_scratch_bytes());
    g_autofree uint8_t *again = g_malloc(deflate_bound(input.size));
    for (DeflateCoder coder = 0; coder < CODER_COUNT; coder++)
        if (deflate_piece_by(coder, input, again, scratch) == size && memcmp(again, piece, size) == 0)
            return coder_names[coder];
    return "unknown";
}

static size_t chunk_size(const uint8_t *chunk) {
    return (size_t)chunk[0] << 24 | chunk[1] << 16 | chunk[2] << 8 | chunk[3];
}

static bool is_band(const uint8_t *chunk) {
    return memcmp(chunk + 4, "IDAT", 4) == 0;
}

int main(int argc, char **argv) {
    g_autofree char *content = NULL;
    size_t size = 0;
    if (argc != 2 || !g_file_get_contents(argv[1], &content, &size, NULL) || size <= COLOR_TYPE_AT) {
        fputs("usage: pngcoders FILE\n", stderr);
        return 2;
    }
    static const size_t channels[8] = {[0] = 1, [2] = 3, [4] = 2, [6] = 4};
    const uint8_t *file = (uint8_t *)content;
    const size_t pixel_bytes = channels[file[COLOR_TYPE_AT] % 8] * file[DEPTH_AT] / 8;
    size_t head = DEFLATE_HEAD_BYTES;
    for (size_t at = SIGNATURE_BYTES, next = 0; at + CHUNK_FRAME_BYTES <= size; at = next) {
        next = at + chunk_size(file + at) + CHUNK_FRAME_BYTES;
        if (next + CHUNK_FRAME_BYTES > size || !is_band(file + at)) continue;
        size_t tail = is_band(file + next) ? 0 : DEFLATE_TAIL_BYTES;
        puts(coder_of(file + at + CHUNK_HEAD_BYTES + head, chunk_size(file + at) - head - tail, pixel_bytes));
        head = 0;
    }
    return 0;
}
