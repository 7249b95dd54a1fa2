// What the host and the device's coder agree on, in the common subset of C and OpenCL C.
//
// A batch is some strips of rows. Each strip is cut into blocks, and a work-group turns one block into one
// piece of a zlib stream (RFC 1950 and 1951) with a Huffman code of its own. Matches stay within a strip, so
// the bytes do not depend on which strips share a batch.
#ifdef __OPENCL_VERSION__
typedef uint uint32_t;
typedef ulong uint64_t;
#else
#pragma once
#include <stdint.h>
#endif

#define CODER_GROUP 256         // the most that all GPUs allow
#define CODER_BLOCK_BYTES 65536 // a 4K picture then has three blocks for each unit of a large GPU
#define CODER_SYMBOLS 286

// One bit for each byte of a block.
#define CODER_MASKS (CODER_BLOCK_BYTES / 64)

typedef struct {
    uint32_t is_png; // each piece is an IDAT chunk; otherwise each strip is a whole stream, as in OpenEXR
    uint32_t strip_count, blocks_a_strip;
    uint32_t strip_bytes, last_strip_bytes; // as deflate gets them
    uint32_t strip_stride;                  // a multiple of 8
    uint32_t strip_rows;
    uint32_t row_bytes;      // without a PNG's filter byte
    uint32_t pixel_bytes;    // from one pixel to the next in what deflate gets
    uint32_t is_16_bits;     // of a PNG
    uint32_t starts_picture; // so the first row has none above it
} CoderBatch;

// What the host learns of a block.
typedef struct {
    uint32_t plain_bytes, coded_bytes;
    uint32_t checksum; // the Adler-32 of the plain bytes
} CodedBlock;

// What the kernels tell each other about a block.
typedef struct {
    uint64_t matched[CODER_MASKS]; // the bytes that are in a match
    uint64_t offset;               // of its piece in the output
    uint32_t distance;             // of all its matches
    uint32_t is_stored;            // its strip would grow, and so is copied as it was before prediction
    uint32_t codes[CODER_SYMBOLS]; // the length above 16 bits, which are reversed, as they are written
    uint32_t first_bit, unused;    // where the piece's header ends
} BlockPlan;
